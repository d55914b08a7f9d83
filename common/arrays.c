// A problem's arrays inside the lab program; see arrays.h.
#include "arrays.h"

#include <stdlib.h>
#include <string.h>

#include "poison.h"
#include "watch.h"

static void release(struct held *held)
{
    if (held->buffer)
        clReleaseMemObject(held->buffer);
    free(held->host);
    *held = (struct held){0};
}

void arrays_release(struct arrays *arrays)
{
    for (int i = 0; i < MOST_ARRAYS; i++)
        release(&arrays->held[i]);
}

static cl_int allocate(struct held *held, const struct handoff_array *array, const struct lab *lab)
{
    cl_int error = CL_SUCCESS;
    release(held);
    held->bytes = array->bytes;
    if (!array->on_device) {
        held->host = malloc(array->bytes);
        return held->host ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    }
    held->buffer = clCreateBuffer(lab->context, array->flags, array->bytes, NULL, &error);
    const struct watch *const watch = watch_find();
    if (watch && error == CL_SUCCESS)
        watch->name(held->buffer, array->name);
    return error;
}

static cl_int load(struct arrays *arrays, unsigned index, const struct lab *lab)
{
    const struct handoff_array *const array = &arrays->handoff->arrays[index];
    struct held *const held = &arrays->held[index];
    if (!arrays->handoff->timed || held->bytes != array->bytes) {
        const cl_int error = allocate(held, array, lab);
        if (error != CL_SUCCESS)
            return error;
    }
    const unsigned char *contents = (const unsigned char *)arrays->handoff + array->given_at;
    if (!array->is_input) {
        poison_fill(arrays->taken + array->taken_at, array->bytes);
        contents = arrays->taken + array->taken_at;
    }
    if (!array->on_device) {
        memcpy(arrays->problem + array->field, &held->host, sizeof held->host);
        memcpy(held->host, contents, array->bytes);
        return CL_SUCCESS;
    }
    memcpy(arrays->problem + array->field, &held->buffer, sizeof held->buffer);
    return clEnqueueWriteBuffer(lab->queue, held->buffer, CL_TRUE, 0, array->bytes, contents, 0,
                                NULL, NULL);
}

cl_int arrays_load(struct arrays *arrays, const struct lab *lab)
{
    cl_int error = CL_SUCCESS;
    memcpy(arrays->problem, arrays->handoff->problem, sizeof arrays->problem);
    for (unsigned i = 0; i < arrays->handoff->array_count && error == CL_SUCCESS; i++)
        error = load(arrays, i, lab);
    return error == CL_SUCCESS && lab->queue ? clFinish(lab->queue) : error;
}

cl_int arrays_collect(struct arrays *arrays, const struct lab *lab)
{
    cl_int error = CL_SUCCESS;
    for (unsigned i = 0; i < arrays->handoff->array_count && error == CL_SUCCESS; i++) {
        const struct handoff_array *const array = &arrays->handoff->arrays[i];
        unsigned char *const to = arrays->taken + array->taken_at;
        if (array->is_output && array->on_device)
            error = clEnqueueReadBuffer(lab->queue, arrays->held[i].buffer, CL_TRUE, 0,
                                        array->bytes, to, 0, NULL, NULL);
        else if (array->is_output)
            memcpy(to, arrays->held[i].host, array->bytes);
    }
    if (!arrays->handoff->timed)
        arrays_release(arrays);
    return error;
}
