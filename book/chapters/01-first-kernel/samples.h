// The host's side of the clipping examples: ten samples go to the device, and come back.
#ifndef FENCELINE_SAMPLES_H
#define FENCELINE_SAMPLES_H

#include <stdio.h>

#include "example.h"

enum { SAMPLE_COUNT = 10, GROUP_SIZE = 4, LIMIT = 50 };

static inline void print_samples(const char *label, const cl_int *samples)
{
    printf("%-7s", label);
    for (int i = 0; i < SAMPLE_COUNT; i++)
        printf("%4d", samples[i]);
    printf("\n");
    fflush(stdout);
}

// Sets the kernel's first two arguments, and launches `work_items` of it.
static inline void clip_samples(const struct example *example, cl_kernel kernel, size_t work_items)
{
    cl_int samples[SAMPLE_COUNT] = {12, 71, -8, -93, 40, 55, -60, 3, 88, -77};
    const cl_int limit = LIMIT;
    const size_t group_size = GROUP_SIZE;
    cl_command_queue queue = example->queue;
    print_samples("before", samples);

    // [launch]
    cl_mem buffer = example_buffer(example, CL_MEM_READ_WRITE, sizeof samples, samples);

    MUST(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&buffer));
    MUST(clSetKernelArg(kernel, 1, sizeof limit, &limit));
    MUST(clEnqueueNDRangeKernel(queue, kernel,
                                1,           // dimensions
                                NULL,        // the ids start at 0
                                &work_items, // the global size
                                &group_size, // the local size
                                0, NULL, NULL));

    MUST(clEnqueueReadBuffer(queue, buffer, CL_TRUE, // wait for it
                             0, sizeof samples, samples, 0, NULL, NULL));
    // [/launch]

    print_samples("after", samples);
    MUST(clReleaseMemObject(buffer));
}

#endif
