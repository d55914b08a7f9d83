// Reads beyond the left edge of an image, through two samplers.
#include <stdio.h>

#include "example.h"

enum { WIDTH = 8 };

int main(void)
{
    const struct example cl = example_open();
    cl_uchar pixels[WIDTH][4] = {{51},  {102}, {153}, {204},
                                 {255}, {204}, {153}, {102}};
    cl_int error;
    // [create]
    const cl_image_format format = {.image_channel_order = CL_RGBA,
                                    .image_channel_data_type = CL_UNORM_INT8};
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                                 .image_width = WIDTH,
                                 .image_height = 1};
    const cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem picture =
        clCreateImage(cl.context, flags, &format, &shape, pixels, &error);
    // [/create]
    MUST(error);

    float reds[WIDTH][2];
    cl_mem out = example_buffer(&cl, CL_MEM_WRITE_ONLY, sizeof reds, NULL);
    cl_kernel slide = EXAMPLE_KERNEL(&cl, "slide", NULL);
    MUST(clSetKernelArg(slide, 0, sizeof picture, &picture));
    MUST(clSetKernelArg(slide, 1, sizeof out, &out));
    MUST(clEnqueueNDRangeKernel(cl.queue, slide, 1, NULL, &(size_t){WIDTH}, NULL, 0,
                                NULL, NULL));
    MUST(clEnqueueReadBuffer(cl.queue, out, CL_TRUE, 0, sizeof reds, reds, 0, NULL,
                             NULL));
    for (int sampler = 0; sampler < 2; sampler++) {
        printf("%-7s", sampler == 0 ? "edge" : "border");
        for (int x = 0; x < WIDTH; x++)
            printf(" %.1f", reds[x][sampler]);
        puts("");
    }

    MUST(clReleaseKernel(slide));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseMemObject(picture));
    example_close(&cl);
    return 0;
}
