// The host cannot reach a pipe's contents: every call that takes a buffer refuses a supplied pipe.
#include "pipes/pipes.h"

#define WAIT_PARAMETERS cl_uint waits, const cl_event *wait_list, cl_event *event
#define WAITS waits, wait_list, event

#define RECT_PARAMETERS                                                                            \
    const size_t *origin, const size_t *other_origin, const size_t *region, size_t row,            \
        size_t slice, size_t other_row, size_t other_slice
#define RECT origin, other_origin, region, row, slice, other_row, other_slice

#define UNLESS_PIPE(memory, call) (is_supplied_pipe(memory) ? CL_INVALID_MEM_OBJECT : (call))

static cl_int read_buffer(cl_command_queue queue, cl_mem from, cl_bool blocking, size_t offset,
                          size_t bytes, void *to, WAIT_PARAMETERS)
{
    return UNLESS_PIPE(from,
                       below.clEnqueueReadBuffer(queue, from, blocking, offset, bytes, to, WAITS));
}

static cl_int write_buffer(cl_command_queue queue, cl_mem to, cl_bool blocking, size_t offset,
                           size_t bytes, const void *from, WAIT_PARAMETERS)
{
    return UNLESS_PIPE(to,
                       below.clEnqueueWriteBuffer(queue, to, blocking, offset, bytes, from, WAITS));
}

static cl_int read_rect(cl_command_queue queue, cl_mem from, cl_bool blocking, RECT_PARAMETERS,
                        void *to, WAIT_PARAMETERS)
{
    return UNLESS_PIPE(from, below.clEnqueueReadBufferRect(queue, from, blocking, RECT, to, WAITS));
}

static cl_int write_rect(cl_command_queue queue, cl_mem to, cl_bool blocking, RECT_PARAMETERS,
                         const void *from, WAIT_PARAMETERS)
{
    return UNLESS_PIPE(to, below.clEnqueueWriteBufferRect(queue, to, blocking, RECT, from, WAITS));
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                          size_t to_offset, size_t bytes, WAIT_PARAMETERS)
{
    if (is_supplied_pipe(from) || is_supplied_pipe(to))
        return CL_INVALID_MEM_OBJECT;
    return below.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, bytes, WAITS);
}

static cl_int copy_rect(cl_command_queue queue, cl_mem from, cl_mem to, RECT_PARAMETERS,
                        WAIT_PARAMETERS)
{
    if (is_supplied_pipe(from) || is_supplied_pipe(to))
        return CL_INVALID_MEM_OBJECT;
    return below.clEnqueueCopyBufferRect(queue, from, to, RECT, WAITS);
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem to, const void *pattern,
                          size_t pattern_bytes, size_t offset, size_t bytes, WAIT_PARAMETERS)
{
    return UNLESS_PIPE(
        to, below.clEnqueueFillBuffer(queue, to, pattern, pattern_bytes, offset, bytes, WAITS));
}

static cl_int copy_to_image(cl_command_queue queue, cl_mem from, cl_mem image, size_t offset,
                            const size_t *origin, const size_t *region, WAIT_PARAMETERS)
{
    return UNLESS_PIPE(
        from, below.clEnqueueCopyBufferToImage(queue, from, image, offset, origin, region, WAITS));
}

static cl_int copy_from_image(cl_command_queue queue, cl_mem image, cl_mem to, const size_t *origin,
                              const size_t *region, size_t offset, WAIT_PARAMETERS)
{
    return UNLESS_PIPE(
        to, below.clEnqueueCopyImageToBuffer(queue, image, to, origin, region, offset, WAITS));
}

static void *refuse(cl_int *error)
{
    if (error)
        *error = CL_INVALID_MEM_OBJECT;
    return NULL;
}

static void *map_buffer(cl_command_queue queue, cl_mem memory, cl_bool blocking, cl_map_flags flags,
                        size_t offset, size_t bytes, WAIT_PARAMETERS, cl_int *error)
{
    if (is_supplied_pipe(memory))
        return refuse(error);
    return below.clEnqueueMapBuffer(queue, memory, blocking, flags, offset, bytes, WAITS, error);
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *region, cl_int *error)
{
    if (is_supplied_pipe(parent))
        return refuse(error);
    return below.clCreateSubBuffer(parent, flags, type, region, error);
}

void commands_install(cl_icd_dispatch *table)
{
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueReadBufferRect = read_rect;
    table->clEnqueueWriteBufferRect = write_rect;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clEnqueueCopyBufferRect = copy_rect;
    table->clEnqueueFillBuffer = fill_buffer;
    table->clEnqueueCopyBufferToImage = copy_to_image;
    table->clEnqueueCopyImageToBuffer = copy_from_image;
    table->clEnqueueMapBuffer = map_buffer;
    table->clCreateSubBuffer = create_sub_buffer;
}
