// What the programs that try the simulate layer share. Each checks its own results.
#ifndef FENCELINE_TRIAL_H
#define FENCELINE_TRIAL_H

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "example.h"

#define VERIFY(condition) verify(condition, #condition, __FILE__, __LINE__)

static inline void verify(int holds, const char *condition, const char *file, int line)
{
    if (holds)
        return;
    fprintf(stderr, "%s:%d: not so: %s\n", file, line, condition);
    exit(EXIT_FAILURE);
}

#define SET(kernel, index, value) MUST(clSetKernelArg(kernel, index, sizeof(value), &(value)))

static inline cl_int launch(cl_command_queue queue, cl_kernel kernel, size_t items)
{
    return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}

static inline cl_int int_at(cl_command_queue queue, cl_mem buffer, size_t index)
{
    cl_int value;
    MUST(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value, &value, 0,
                             NULL, NULL));
    return value;
}

// A buffer that holds 0, 1, 2...
static inline cl_mem counting_buffer(const struct example *example, size_t count)
{
    cl_int *const values = malloc(count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = (cl_int)i;
    cl_mem buffer = example_buffer(example, CL_MEM_READ_WRITE, count * sizeof *values, values);
    free(values);
    return buffer;
}

// What a one-item kernel that takes one buffer leaves at its start. Releases the kernel.
static inline cl_int result_of(const struct example *example, cl_kernel kernel)
{
    cl_mem out = counting_buffer(example, 1);
    SET(kernel, 0, out);
    MUST(launch(example->queue, kernel, 1));
    const cl_int result = int_at(example->queue, out, 0);
    MUST(clReleaseMemObject(out));
    MUST(clReleaseKernel(kernel));
    return result;
}

#endif
