// The commands that move or set bytes: reads, writes, copies, fills and migrations.
#include "strict/enqueue.h"
#include "strict/install.h"

// Describes a transfer between an object and the host; the command's class gives the direction.
static void transfers(struct enqueue *it, cl_bool blocking, struct memory *memory,
                      struct region device, struct region host)
{
    const bool reads = it->command->class == COMMAND_READ;
    memory_check_host_flags(&it->call, memory, reads, !reads);
    enqueue_blocks(it, blocking);
    (reads ? enqueue_reads : enqueue_writes)(it, memory, device);
    enqueue_host(it, host, reads ? HOST_WRITE : HOST_READ);
}

static struct region box_of(const struct memory *memory, const size_t *origin, const size_t *size,
                            size_t row_pitch, size_t slice_pitch)
{
    return region_box(memory ? memory->offset : 0, origin, size, row_pitch, slice_pitch);
}

// Each read has a write with the same parameters, but for the constness of `pointer`.
#define BUFFER_TRANSFER(function, name, class, pointer_type)                                       \
    static cl_int function(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, \
                           size_t size, pointer_type pointer, WAIT_PARAMETERS)                     \
    {                                                                                              \
        struct enqueue it = enqueue_start(#name, class, queue, WAITS);                             \
        struct memory *const memory = enqueue_memory(&it, buffer);                                 \
        transfers(&it, blocking, memory, memory_run(memory, offset, size),                         \
                  region_run((uintptr_t)pointer, size));                                           \
        FORWARD(&it.call,                                                                          \
                below.name(queue, buffer, blocking, offset, size, pointer, FORWARDED_WAITS(&it))); \
        return enqueue_end(&it);                                                                   \
    }
BUFFER_TRANSFER(read_buffer, clEnqueueReadBuffer, COMMAND_READ, void *)
BUFFER_TRANSFER(write_buffer, clEnqueueWriteBuffer, COMMAND_WRITE, const void *)

#define BOX_TRANSFER(function, name, class, pointer_type)                                          \
    static cl_int function(cl_command_queue queue, cl_mem buffer, cl_bool blocking,                \
                           const size_t *origin, const size_t *host_origin, const size_t *size,    \
                           size_t row_pitch, size_t slice_pitch, size_t host_row_pitch,            \
                           size_t host_slice_pitch, pointer_type pointer, WAIT_PARAMETERS)         \
    {                                                                                              \
        struct enqueue it = enqueue_start(#name, class, queue, WAITS);                             \
        struct memory *const memory = enqueue_memory(&it, buffer);                                 \
        transfers(                                                                                 \
            &it, blocking, memory, box_of(memory, origin, size, row_pitch, slice_pitch),           \
            region_box((uintptr_t)pointer, host_origin, size, host_row_pitch, host_slice_pitch));  \
        FORWARD(&it.call, below.name(queue, buffer, blocking, origin, host_origin, size,           \
                                     row_pitch, slice_pitch, host_row_pitch, host_slice_pitch,     \
                                     pointer, FORWARDED_WAITS(&it)));                              \
        return enqueue_end(&it);                                                                   \
    }
BOX_TRANSFER(read_box, clEnqueueReadBufferRect, COMMAND_READ, void *)
BOX_TRANSFER(write_box, clEnqueueWriteBufferRect, COMMAND_WRITE, const void *)

#define IMAGE_TRANSFER(function, name, class, pointer_type)                                        \
    static cl_int function(cl_command_queue queue, cl_mem image, cl_bool blocking,                 \
                           const size_t *origin, const size_t *size, size_t row_pitch,             \
                           size_t slice_pitch, pointer_type pointer, WAIT_PARAMETERS)              \
    {                                                                                              \
        struct enqueue it = enqueue_start(#name, class, queue, WAITS);                             \
        struct memory *const memory = enqueue_memory(&it, image);                                  \
        transfers(&it, blocking, memory, memory_pixels(memory, origin, size),                      \
                  memory_host_pixels(memory, pointer, size, row_pitch, slice_pitch));              \
        FORWARD(&it.call, below.name(queue, image, blocking, origin, size, row_pitch, slice_pitch, \
                                     pointer, FORWARDED_WAITS(&it)));                              \
        return enqueue_end(&it);                                                                   \
    }
IMAGE_TRANSFER(read_image, clEnqueueReadImage, COMMAND_READ, void *)
IMAGE_TRANSFER(write_image, clEnqueueWriteImage, COMMAND_WRITE, const void *)

static cl_int copy_buffer(cl_command_queue queue, cl_mem source, cl_mem target,
                          size_t source_offset, size_t target_offset, size_t size, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueCopyBuffer", COMMAND_COPY, queue, WAITS);
    struct memory *const from = enqueue_memory(&it, source), *const to =
                                                                 enqueue_memory(&it, target);
    enqueue_reads(&it, from, memory_run(from, source_offset, size));
    enqueue_writes(&it, to, memory_run(to, target_offset, size));
    FORWARD(&it.call, below.clEnqueueCopyBuffer(queue, source, target, source_offset, target_offset,
                                                size, FORWARDED_WAITS(&it)));
    return enqueue_end(&it);
}

static cl_int copy_box(cl_command_queue queue, cl_mem source, cl_mem target,
                       const size_t *source_origin, const size_t *target_origin, const size_t *size,
                       size_t source_row, size_t source_slice, size_t target_row,
                       size_t target_slice, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueCopyBufferRect", COMMAND_COPY, queue, WAITS);
    struct memory *const from = enqueue_memory(&it, source), *const to =
                                                                 enqueue_memory(&it, target);
    enqueue_reads(&it, from, box_of(from, source_origin, size, source_row, source_slice));
    enqueue_writes(&it, to, box_of(to, target_origin, size, target_row, target_slice));
    FORWARD(&it.call, below.clEnqueueCopyBufferRect(
                          queue, source, target, source_origin, target_origin, size, source_row,
                          source_slice, target_row, target_slice, FORWARDED_WAITS(&it)));
    return enqueue_end(&it);
}

static cl_int copy_image(cl_command_queue queue, cl_mem source, cl_mem target,
                         const size_t *source_origin, const size_t *target_origin,
                         const size_t *size, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueCopyImage", COMMAND_COPY, queue, WAITS);
    struct memory *const from = enqueue_memory(&it, source), *const to =
                                                                 enqueue_memory(&it, target);
    enqueue_reads(&it, from, memory_pixels(from, source_origin, size));
    enqueue_writes(&it, to, memory_pixels(to, target_origin, size));
    FORWARD(&it.call, below.clEnqueueCopyImage(queue, source, target, source_origin, target_origin,
                                               size, FORWARDED_WAITS(&it)));
    return enqueue_end(&it);
}

static cl_int copy_image_to_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                   const size_t *origin, const size_t *size, size_t offset,
                                   WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueCopyImageToBuffer", COMMAND_COPY, queue, WAITS);
    struct memory *const from = enqueue_memory(&it, image), *const to = enqueue_memory(&it, buffer);
    const struct region pixels = memory_pixels(from, origin, size);
    enqueue_reads(&it, from, pixels);
    enqueue_writes(&it, to, memory_run(to, offset, region_bytes(&pixels)));
    FORWARD(&it.call, below.clEnqueueCopyImageToBuffer(queue, image, buffer, origin, size, offset,
                                                       FORWARDED_WAITS(&it)));
    return enqueue_end(&it);
}

static cl_int copy_buffer_to_image(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                   size_t offset, const size_t *origin, const size_t *size,
                                   WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueCopyBufferToImage", COMMAND_COPY, queue, WAITS);
    struct memory *const from = enqueue_memory(&it, buffer), *const to = enqueue_memory(&it, image);
    const struct region pixels = memory_pixels(to, origin, size);
    enqueue_reads(&it, from, memory_run(from, offset, region_bytes(&pixels)));
    enqueue_writes(&it, to, pixels);
    FORWARD(&it.call, below.clEnqueueCopyBufferToImage(queue, buffer, image, offset, origin, size,
                                                       FORWARDED_WAITS(&it)));
    return enqueue_end(&it);
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                          size_t pattern_size, size_t offset, size_t size, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueFillBuffer", COMMAND_FILL, queue, WAITS);
    struct memory *const memory = enqueue_memory(&it, buffer);
    enqueue_writes(&it, memory, memory_run(memory, offset, size));
    if (pattern_size && (offset % pattern_size || size % pattern_size))
        call_explain(&it.call,
                     "the offset (%zu) and size (%zu) must be multiples of the pattern's %zu",
                     offset, size, pattern_size);
    FORWARD(&it.call, below.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size,
                                                FORWARDED_WAITS(&it)));
    enqueue_took_pattern(&it, pattern, pattern_size);
    return enqueue_end(&it);
}

static cl_int fill_image(cl_command_queue queue, cl_mem image, const void *colour,
                         const size_t origin[3], const size_t size[3], WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueFillImage", COMMAND_FILL, queue, WAITS);
    struct memory *const memory = enqueue_memory(&it, image);
    enqueue_writes(&it, memory, memory_pixels(memory, origin, size));
    FORWARD(&it.call,
            below.clEnqueueFillImage(queue, image, colour, origin, size, FORWARDED_WAITS(&it)));
    enqueue_took_pattern(&it, colour, sizeof(cl_float)); // a depth has only one component
    return enqueue_end(&it);
}

static cl_int migrate(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                      cl_mem_migration_flags flags, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueMigrateMemObjects", COMMAND_COPY, queue, WAITS);
    for (cl_uint i = 0; objects && i < count; i++) {
        LOCKED;
        struct memory *const memory = object_use(&it.call, objects[i], OBJECT_MEMORY);
        if (memory)
            enqueue_migrates(&it, memory, memory_run(memory, 0, memory->size), flags);
    }
    FORWARD(&it.call,
            below.clEnqueueMigrateMemObjects(queue, count, objects, flags, FORWARDED_WAITS(&it)));
    return enqueue_end(&it);
}

void install_transfers(cl_icd_dispatch *table)
{
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueReadBufferRect = read_box;
    table->clEnqueueWriteBufferRect = write_box;
    table->clEnqueueReadImage = read_image;
    table->clEnqueueWriteImage = write_image;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clEnqueueCopyBufferRect = copy_box;
    table->clEnqueueCopyImage = copy_image;
    table->clEnqueueCopyImageToBuffer = copy_image_to_buffer;
    table->clEnqueueCopyBufferToImage = copy_buffer_to_image;
    table->clEnqueueFillBuffer = fill_buffer;
    table->clEnqueueFillImage = fill_image;
    table->clEnqueueMigrateMemObjects = migrate;
}
