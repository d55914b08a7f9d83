// One launch on standard arguments; see example_launch.h.
#include "example_launch.h"

#include <stddef.h>

enum { MEMORIES = 3, DEFAULT_GROUP = 64 };

static cl_mem make_image(const struct example *example, cl_channel_type channels, void *contents)
{
    const cl_image_format format = {CL_RGBA, channels};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = IMAGE_SIDE, .image_height = IMAGE_SIDE};
    cl_int error;
    cl_mem image = clCreateImage(example->context, contents ? CL_MEM_COPY_HOST_PTR : 0, &format,
                                 &shape, contents, &error);
    MUST(error);
    return image;
}

static void make_memories(const struct example *example, const struct example_launch *launch,
                          cl_mem memories[MEMORIES])
{
    cl_int counting[ELEMENTS], zeros[ELEMENTS] = {0};
    for (int i = 0; i < ELEMENTS; i++)
        counting[i] = i;
    if (launch->channels) {
        memories[0] = make_image(example, launch->channels, zeros);
        memories[1] = make_image(example, launch->channels, NULL);
    } else {
        memories[0] = example_buffer(example, CL_MEM_READ_WRITE, sizeof counting, counting);
        memories[1] = example_buffer(example, launch->out_flags, sizeof counting, NULL);
    }
    memories[2] = example_buffer(example, CL_MEM_READ_WRITE, sizeof zeros, zeros);
}

void example_launch(const char *c_file, struct example_launch launch)
{
    if (!launch.global[0])
        launch.global[0] = ELEMENTS;
    if (!launch.local[0])
        launch.local[0] = DEFAULT_GROUP;
    const cl_uint dimensions = launch.global[2] ? 3 : launch.global[1] ? 2 : 1;
    size_t scratch = sizeof(cl_int);
    for (cl_uint d = 0; d < dimensions; d++)
        scratch *= launch.local[d];

    const struct example example = example_open();
    cl_kernel kernel = example_kernel_beside(&example, c_file, launch.kernel, launch.options);
    cl_mem memories[MEMORIES];
    make_memories(&example, &launch, memories);
    cl_uint count;
    MUST(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL));
    for (cl_uint i = 0; i < count && i < MEMORIES; i++)
        MUST(clSetKernelArg(kernel, i, sizeof(cl_mem),
                            &memories[i == 1 && launch.in_place ? 0 : i]));
    if (count > MEMORIES)
        MUST(clSetKernelArg(kernel, MEMORIES, scratch, NULL));
    MUST(clEnqueueNDRangeKernel(example.queue, kernel, dimensions, NULL, launch.global,
                                launch.local, 0, NULL, NULL));
    MUST(clFinish(example.queue));
    for (int i = 0; i < MEMORIES; i++)
        MUST(clReleaseMemObject(memories[i]));
    MUST(clReleaseKernel(kernel));
    example_close(&example);
}
