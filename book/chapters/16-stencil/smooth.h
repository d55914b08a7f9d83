// The host's side of the examples: eight readings are smoothed by two work-groups.
#ifndef FENCELINE_SMOOTH_H
#define FENCELINE_SMOOTH_H

#include <stdio.h>

#include "example.h"

enum { COUNT = 8, TILE = 4 };

// Runs the kernel beside `c_file`.
static inline void run_smooth(const char *c_file)
{
    cl_int values[COUNT] = {3, 9, 6, 0, 12, 3, 6, 9};
    const size_t global = COUNT, local = TILE;
    const cl_int count = COUNT;
    char options[16];
    snprintf(options, sizeof options, "-DTILE=%d", TILE);
    const struct example example = example_open();
    cl_command_queue queue = example.queue;
    cl_kernel kernel = example_kernel_beside(&example, c_file, "smooth", options);
    cl_mem in = example_buffer(&example, CL_MEM_READ_ONLY, sizeof values, values);
    cl_mem out = example_buffer(&example, CL_MEM_WRITE_ONLY, sizeof values, NULL);
    MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
    MUST(clSetKernelArg(kernel, 1, sizeof out, &out));
    MUST(clSetKernelArg(kernel, 2, sizeof count, &count));
    MUST(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    MUST(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    printf("smoothed:");
    for (int i = 0; i < COUNT; i++)
        printf(" %d", values[i]);
    printf("\n");
    fflush(stdout);
    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseKernel(kernel));
    example_close(&example);
}

#endif
