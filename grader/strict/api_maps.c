// Maps and unmaps of buffers and images.
//
// The layer maps as a discrete GPU does: the map is a read into memory of its own, and the unmap a
// write from it. These take the map's place in the queue, so the driver orders them as it would
// have the map. Only USE_HOST_PTR memory that the driver was given is mapped by the driver.
#include "strict/enqueue.h"
#include "strict/install.h"
#include "strict/maps.h"

// Rows of a mapped image are padded to the next multiple of this many pixels, always.
enum { ROW_ALIGNMENT = 16, LARGEST_PIXEL = 16 };

static void check_request(struct enqueue *it, const struct memory *memory, cl_map_flags flags,
                          bool of_image, struct region place)
{
    const cl_map_flags keeping = CL_MAP_READ | CL_MAP_WRITE;
    if (memory_is_image(memory) != of_image || memory->type == CL_MEM_OBJECT_PIPE)
        call_refuse(&it->call, CL_INVALID_MEM_OBJECT);
    if ((flags & ~keeping) && flags != CL_MAP_WRITE_INVALIDATE_REGION) {
        call_refuse(&it->call, CL_INVALID_VALUE);
        call_explain(&it->call, "CL_MAP_WRITE_INVALIDATE_REGION goes with no other flag");
    }
    enqueue_check_range(it, memory, place);
    if (!place.width || place.width > memory->size || place.start < memory->offset ||
        place.start > memory->offset + memory->size ||
        region_end(&place) > memory->offset + memory->size)
        call_refuse(&it->call, CL_INVALID_VALUE);
    memory_check_host_flags(&it->call, memory, flags & CL_MAP_READ, flags & ~CL_MAP_READ);
}

// Null if the call is refused.
static struct mapping *plan(struct enqueue *it, struct memory *memory, cl_map_flags flags,
                            struct region place)
{
    if (it->call.error)
        return NULL;
    LOCKED;
    struct mapping *const mapping = mapping_new(memory, flags, place);
    mapping->by_copy = !memory->root->host.address || memory->root->host.cached;
    return mapping;
}

// Finds the memory to hand out for a map by copy. `layout` is its shape, from address 0.
static void place_on_host(struct enqueue *it, struct mapping *mapping, struct region layout)
{
    const struct memory *const memory = mapping->memory;
    mapping->host = mapping->place;
    mapping->host.start += memory->root->host.address;
    if (memory->root->host.address)
        return;
    const size_t size = layout.slice_pitch * layout.slices;
    mapping->shadow = shadow_new(mapping->place.start, size, memory->size);
    if (!mapping->shadow) {
        call_refuse(&it->call, CL_MAP_FAILURE);
        return;
    }
    mapping->host = layout;
    mapping->host.start = mapping->shadow->start;
    if (mapping->flags == CL_MAP_WRITE_INVALIDATE_REGION || memory_is_image(memory)) {
        const struct region all = region_run(mapping->shadow->start, size);
        region_poison(&all);
    }
}

// The slice pitch that OpenCL's calls take and give for a mapped image.
static size_t slice_pitch_of(const struct mapping *mapping)
{
    const cl_mem_object_type type = mapping->memory->type;
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        return mapping->host.row_pitch;
    const bool has_slices = type == CL_MEM_OBJECT_IMAGE3D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    return has_slices ? mapping->host.slice_pitch : 0;
}

enum direction { TO_HOST, TO_DEVICE, NOWHERE };

// Enqueues the command that stands for a map or an unmap. One with nothing to carry reads a pixel
// and drops it: a marker would wait for more than the map does on an out-of-order queue.
static cl_int carry(struct enqueue *it, const struct mapping *mapping, enum direction direction,
                    cl_uint wait_count, const cl_event *wait_list)
{
    static _Alignas(LARGEST_PIXEL) char dropped[LARGEST_PIXEL];
    cl_command_queue queue = (cl_command_queue)it->command->queue->object.handle;
    cl_mem handle = (cl_mem)mapping->memory->object.handle;
    const bool is_real = direction != NOWHERE;
    void *const pointer = is_real ? (void *)mapping->host.start : dropped;
    const size_t *const size = is_real ? mapping->size : (size_t[]){1, 1, 1};
    const size_t row = is_real ? mapping->host.row_pitch : 0;
    const size_t slice = is_real ? slice_pitch_of(mapping) : 0;
    const bool holds_shadow = is_real && mapping->shadow && !it->blocking;
    it->needs_event = holds_shadow;
    cl_int error;
    if (memory_is_image(mapping->memory) && direction == TO_DEVICE)
        error = below.clEnqueueWriteImage(queue, handle, CL_FALSE, mapping->origin, size, row,
                                          slice, pointer, FORWARDED_WAITS(it));
    else if (memory_is_image(mapping->memory))
        error = below.clEnqueueReadImage(queue, handle, it->blocking, mapping->origin, size, row,
                                         slice, pointer, FORWARDED_WAITS(it));
    else if (direction == TO_DEVICE)
        error = below.clEnqueueWriteBuffer(queue, handle, CL_FALSE, mapping->origin[0], size[0],
                                           pointer, FORWARDED_WAITS(it));
    else
        error = below.clEnqueueReadBuffer(queue, handle, it->blocking, mapping->origin[0], size[0],
                                          pointer, FORWARDED_WAITS(it));
    if (!error && holds_shadow)
        shadow_keep_until(mapping->shadow, it->made);
    return error;
}

static void map_by_copy(struct enqueue *it, struct mapping *mapping, struct region layout,
                        cl_uint wait_count, const cl_event *wait_list)
{
    place_on_host(it, mapping, layout);
    const bool keeps = mapping->flags != CL_MAP_WRITE_INVALIDATE_REGION;
    FORWARD(&it->call, carry(it, mapping, keeps ? TO_HOST : NOWHERE, wait_count, wait_list));
}

// Ends a map call. `pointer` is the driver's, if it mapped.
static void *map_end(struct enqueue *it, struct mapping *mapping, void *pointer, cl_int *error)
{
    if (mapping) {
        pointer = it->call.error ? NULL : (void *)mapping->host.start;
        LOCKED;
        if (pointer)
            mapping_open(mapping, it->command, it->blocking);
        mapping_unpin(mapping);
    }
    enqueue_end(it);
    if (error)
        *error = it->call.error;
    return pointer;
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                        size_t offset, size_t size, WAIT_PARAMETERS, cl_int *error)
{
    struct enqueue it = enqueue_start("clEnqueueMapBuffer", COMMAND_MAP, queue, WAITS);
    struct memory *const memory = enqueue_memory(&it, buffer);
    const struct region place = memory_run(memory, offset, size);
    if (memory)
        check_request(&it, memory, flags, false, place);
    enqueue_blocks(&it, blocking);
    struct mapping *const mapping = memory ? plan(&it, memory, flags, place) : NULL;
    if (mapping && mapping->by_copy) {
        it.type = CL_COMMAND_MAP_BUFFER;
        mapping->origin[0] = offset;
        mapping->size[0] = size;
        map_by_copy(&it, mapping, region_run(0, size), wait_count, wait_list);
        return map_end(&it, mapping, NULL, error);
    }
    void *const pointer = FORWARD_CREATE(
        &it.call, below.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size,
                                           FORWARDED_WAITS(&it), &it.call.error));
    if (mapping)
        mapping->host = region_run((uintptr_t)pointer, size);
    return map_end(&it, mapping, pointer, error);
}

static void check_pixels(struct enqueue *it, const struct memory *image, const size_t *origin,
                         const size_t *size, const size_t *row_pitch, const size_t *slice_pitch)
{
    const bool has_slices = image->type == CL_MEM_OBJECT_IMAGE3D ||
                            image->type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
                            image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    if (!row_pitch || (has_slices && !slice_pitch)) {
        call_refuse(&it->call, CL_INVALID_VALUE);
        call_explain(&it->call, "a pointer for a pitch is null, but the pitch is needed");
    }
    for (int i = 0; !it->call.error && i < 3; i++)
        if (origin[i] > image->pixels[i] || size[i] > image->pixels[i] - origin[i]) {
            call_refuse(&it->call, CL_INVALID_VALUE);
            call_explain(&it->call, "coordinate %d runs to %zu, but the image has only %zu", i,
                         origin[i] + size[i], image->pixels[i]);
        }
}

static void *map_image(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                       const size_t *origin, const size_t *size, size_t *row_pitch,
                       size_t *slice_pitch, WAIT_PARAMETERS, cl_int *error)
{
    struct enqueue it = enqueue_start("clEnqueueMapImage", COMMAND_MAP, queue, WAITS);
    struct memory *const memory = enqueue_memory(&it, image);
    const struct region place = memory_pixels(memory, origin, size);
    if (memory) {
        check_request(&it, memory, flags, true, place);
        check_pixels(&it, memory, origin, size, row_pitch, slice_pitch);
    }
    enqueue_blocks(&it, blocking);
    struct mapping *const mapping = memory ? plan(&it, memory, flags, place) : NULL;
    if (mapping && mapping->by_copy) {
        it.type = CL_COMMAND_MAP_IMAGE;
        memcpy(mapping->origin, origin, sizeof mapping->origin);
        memcpy(mapping->size, size, sizeof mapping->size);
        // Maps for reading get a pitch of their own, so that one map's is of no use for the other.
        const size_t blocks = size[0] / ROW_ALIGNMENT + (flags == CL_MAP_READ ? 2 : 1);
        const size_t padded = blocks * ROW_ALIGNMENT * memory->element;
        map_by_copy(&it, mapping, memory_host_pixels(memory, NULL, size, padded, 0), wait_count,
                    wait_list);
        *row_pitch = mapping->host.row_pitch;
        if (slice_pitch)
            *slice_pitch = slice_pitch_of(mapping);
        return map_end(&it, mapping, NULL, error);
    }
    void *const pointer = FORWARD_CREATE(
        &it.call, below.clEnqueueMapImage(queue, image, blocking, flags, origin, size, row_pitch,
                                          slice_pitch, FORWARDED_WAITS(&it), &it.call.error));
    if (mapping && pointer)
        mapping->host =
            memory_host_pixels(memory, pointer, size, *row_pitch, slice_pitch ? *slice_pitch : 0);
    return map_end(&it, mapping, pointer, error);
}

static cl_int unmap(cl_command_queue queue, cl_mem object, void *pointer, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueUnmapMemObject", COMMAND_UNMAP, queue, WAITS);
    const struct memory *const memory = enqueue_memory(&it, object);
    struct mapping *const mapping = memory ? mapping_claim(&it.call, memory, pointer) : NULL;
    if (mapping && mapping->by_copy) {
        it.type = CL_COMMAND_UNMAP_MEM_OBJECT;
        FORWARD(&it.call, carry(&it, mapping, mapping_writes(mapping) ? TO_DEVICE : NOWHERE,
                                wait_count, wait_list));
    } else {
        FORWARD(&it.call,
                below.clEnqueueUnmapMemObject(queue, object, pointer, FORWARDED_WAITS(&it)));
    }
    mapping_settle(&it.call, mapping, it.command);
    return enqueue_end(&it);
}

void install_maps(cl_icd_dispatch *table)
{
    table->clEnqueueMapBuffer = map_buffer;
    table->clEnqueueMapImage = map_image;
    table->clEnqueueUnmapMemObject = unmap;
}
