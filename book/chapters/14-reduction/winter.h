// The host's side of the examples: one work-group finds the warmest of a winter's readings.
#ifndef FENCELINE_WINTER_H
#define FENCELINE_WINTER_H

#include <stdio.h>
#include <stdlib.h>

#include "example.h"

enum { READINGS = 8, SOME = 6, DECIMAL = 10 };

// Looks at the first `count` readings with one group of `size` work-items.
static inline void find_warmest(const struct example *example, cl_kernel kernel, cl_uint count,
                                size_t size)
{
    const cl_int readings[READINGS] = {-9, -14, -3, -7, -12, -5, -8, -2};
    cl_command_queue queue = example->queue;
    cl_mem in = example_buffer(example, CL_MEM_READ_ONLY, count * sizeof(cl_int), readings);
    cl_mem out = example_buffer(example, CL_MEM_WRITE_ONLY, sizeof(cl_int), NULL);
    MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
    MUST(clSetKernelArg(kernel, 1, sizeof count, &count));
    MUST(clSetKernelArg(kernel, 2, sizeof out, &out));
    // [local]
    MUST(clSetKernelArg(kernel, 3, size * sizeof(cl_int), NULL));
    // [/local]
    MUST(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, &size, 0, NULL, NULL));

    cl_int warmest;
    MUST(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof warmest, &warmest, 0, NULL, NULL));
    printf("the warmest of");
    for (cl_uint i = 0; i < count; i++)
        printf(" %d", readings[i]);
    printf(" is %d\n", warmest);
    fflush(stdout);
    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
}

// Runs the kernel beside `c_file`. The program's arguments are the number of readings, up to 8, and
// the size of the work-group.
static inline void run_winter(const char *c_file, int argc, char **argv)
{
    const cl_uint count = argc > 1 ? strtoul(argv[1], NULL, DECIMAL) : SOME;
    const size_t size = argc > 2 ? strtoul(argv[2], NULL, DECIMAL) : READINGS;
    MUST(count <= READINGS ? CL_SUCCESS : CL_INVALID_VALUE);
    const struct example example = example_open();
    cl_kernel kernel = example_kernel_beside(&example, c_file, "warmest", NULL);
    find_warmest(&example, kernel, count, size);
    MUST(clReleaseKernel(kernel));
    example_close(&example);
}

#endif
