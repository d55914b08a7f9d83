// The host's side of the examples that number the pixels of a picture of 3 x 3.
#ifndef FENCELINE_PICTURE_H
#define FENCELINE_PICTURE_H

#include <stdio.h>

#include "example.h"

enum { WIDTH = 3, HEIGHT = 3 };

// Releases the kernel.
static inline void number_pixels(const struct example *cl, cl_kernel kernel)
{
    cl_int pixels[HEIGHT][WIDTH];
    cl_command_queue queue = cl->queue;
    cl_mem picture = example_buffer(cl, CL_MEM_WRITE_ONLY, sizeof pixels, NULL);
    MUST(clSetKernelArg(kernel, 0, sizeof picture, &picture));
    MUST(clSetKernelArg(kernel, 1, sizeof(cl_uint), &(cl_uint){WIDTH}));
    MUST(clSetKernelArg(kernel, 2, sizeof(cl_uint), &(cl_uint){HEIGHT}));
    // [launch]
    const size_t group[2] = {2, 2};
    const size_t range[2] = {4, 4}; // 3 x 3, each side rounded up to whole groups
    MUST(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, range, group, 0, NULL, NULL));
    // [/launch]
    MUST(clEnqueueReadBuffer(queue, picture, CL_TRUE, 0, sizeof pixels, pixels, 0, NULL, NULL));
    for (int row = 0; row < HEIGHT; row++)
        printf("%02d %02d %02d\n", pixels[row][0], pixels[row][1], pixels[row][2]);
    fflush(stdout);
    MUST(clReleaseMemObject(picture));
    MUST(clReleaseKernel(kernel));
}

#endif
