// The same pixels through images and through buffers, walked along rows and down columns.
#include <stdlib.h>

#include "experiment.h"

enum { PIXEL_BYTES = 4, GROUP_WIDTH = 32, GROUP_HEIGHT = 4 };

static cl_mem create_image(const struct example *cl, cl_mem_flags flags, size_t side, void *pixels)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, .image_width = side, .image_height = side};
    cl_int error;
    cl_mem image = clCreateImage(cl->context, flags, &format, &shape, pixels, &error);
    MUST(error);
    return image;
}

// Releases the kernel, `in` and `out`.
static void measure_walks(const char *series, cl_kernel kernel, cl_mem in, cl_mem out, size_t side)
{
    static const char *const walks[] = {"along rows", "down columns"};
    const double bytes = 2.0 * (double)(side * side * PIXEL_BYTES);
    MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
    MUST(clSetKernelArg(kernel, 1, sizeof out, &out));
    for (cl_int down = 0; down <= 1; down++) {
        MUST(clSetKernelArg(kernel, 2, sizeof down, &down));
        measure_kernel((struct point){.series = series, .category = walks[down], .work = bytes},
                       (struct launch){kernel, {side, side}, {GROUP_WIDTH, GROUP_HEIGHT}});
    }
    MUST(clReleaseKernel(kernel));
    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
}

int main(void)
{
    const struct example cl = experiment_open(
        (struct experiment){.title = "The negative of a picture", .y = "Bandwidth", .unit = "B/s"});
    const size_t side = experiment_size(GROUP_WIDTH, 1024, 8192);
    const size_t bytes = side * side * PIXEL_BYTES;
    experiment_note("%zu by %zu pixels of %d bytes", side, side, PIXEL_BYTES);
    unsigned char *const pixels = malloc(bytes);
    if (!pixels)
        return EXIT_FAILURE;
    for (size_t i = 0; i < bytes; i++)
        pixels[i] = i * 2654435761U >> 16; // noise, which no device can compress

    measure_walks("buffers", EXAMPLE_KERNEL(&cl, "through_buffers", NULL),
                  example_buffer(&cl, CL_MEM_READ_ONLY, bytes, pixels),
                  example_buffer(&cl, CL_MEM_WRITE_ONLY, bytes, NULL), side);
    measure_walks("images", EXAMPLE_KERNEL(&cl, "through_images", NULL),
                  create_image(&cl, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, side, pixels),
                  create_image(&cl, CL_MEM_WRITE_ONLY, side, NULL), side);
    free(pixels);
    experiment_close();
    return 0;
}
