// Draws an upright line in a mapped image, as if its rows were packed.
#include <stdio.h>

#include "example.h"

enum { WIDTH = 5, HEIGHT = 3, WHITE = -1 };

static void print_image(cl_command_queue queue, cl_mem image)
{
    cl_int pixels[HEIGHT][WIDTH];
    MUST(clEnqueueReadImage(queue, image, CL_TRUE, (size_t[3]){0},
                            (size_t[]){WIDTH, HEIGHT, 1}, 0, 0, pixels, 0, NULL,
                            NULL));
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            putchar(pixels[y][x] == WHITE ? '#' : '.');
        puts("");
    }
}

int main(void)
{
    const struct example cl = example_open();
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, .image_width = WIDTH,
                                 .image_height = HEIGHT};
    cl_int black[HEIGHT][WIDTH] = {0}, error;
    cl_mem image = clCreateImage(cl.context, CL_MEM_COPY_HOST_PTR, &format, &shape,
                                 black, &error);
    MUST(error);

    // [draw]
    const size_t corner[3] = {0, 0, 0}, size[3] = {WIDTH, HEIGHT, 1};
    size_t row_pitch;
    cl_int *pixels =
        clEnqueueMapImage(cl.queue, image, CL_TRUE, CL_MAP_WRITE, corner, size,
                          &row_pitch, NULL, 0, NULL, NULL, &error);
    MUST(error);
    for (int y = 0; y < HEIGHT; y++)
        pixels[y * WIDTH + 2] = WHITE; // expect: map-out-of-range
    MUST(clEnqueueUnmapMemObject(cl.queue, image, pixels, 0, NULL, NULL));
    // [/draw]

    print_image(cl.queue, image);
    MUST(clReleaseMemObject(image));
    example_close(&cl);
    return 0;
}
