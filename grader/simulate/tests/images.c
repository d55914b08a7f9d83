// Images of every type are read and written, with padded rows and through samplers.
#include "trial.h"

enum { WIDTH = 5, HEIGHT = 3, LAYERS = 2, ROW = 8, SLICE = ROW * (HEIGHT + 1), CHANNELS = 4 };

static const char source[] = "#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n"
                             "kernel void twice(read_only IMAGE in, write_only IMAGE out) {\n"
                             "    int x = get_global_id(0), y = get_global_id(1);\n"
                             "    int z = get_global_id(2);\n"
                             "    write_imagei(out, AT, 2 * read_imagei(in, AT));\n"
                             "}\n";

static const struct shape {
    cl_mem_object_type type;
    const char *options;
    size_t height, layers;
} shapes[] = {
    {CL_MEM_OBJECT_IMAGE1D, "-DIMAGE=image1d_t -DAT=x", 1, 1},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, "-DIMAGE=image1d_buffer_t -DAT=x", 1, 1},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, "-DIMAGE=image1d_array_t -DAT=(int2)(x,z)", 1, LAYERS},
    {CL_MEM_OBJECT_IMAGE2D, "-DIMAGE=image2d_t -DAT=(int2)(x,y)", HEIGHT, 1},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, "-DIMAGE=image2d_array_t -DAT=(int4)(x,y,z,0)", HEIGHT, LAYERS},
    {CL_MEM_OBJECT_IMAGE3D, "-DIMAGE=image3d_t -DAT=(int4)(x,y,z,0)", HEIGHT, LAYERS},
};

// With `padded` pixels, the image uses them in place.
static cl_mem make_image(const struct example *example, const struct shape *shape, cl_int4 *padded)
{
    const cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
    cl_image_desc desc = {shape->type, WIDTH, shape->height, shape->layers, shape->layers};
    if (shape->type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        desc.buffer = example_buffer(example, CL_MEM_READ_WRITE, ROW * sizeof *padded, padded);
        padded = NULL;
    } else if (padded) {
        desc.image_row_pitch = ROW * sizeof *padded;
        desc.image_slice_pitch = shape->layers > 1 ? SLICE * sizeof *padded : 0;
    }
    cl_int error;
    cl_mem image = clCreateImage(example->context, padded ? CL_MEM_USE_HOST_PTR : 0, &format, &desc,
                                 padded, &error);
    MUST(error);
    if (desc.buffer)
        MUST(clReleaseMemObject(desc.buffer));
    return image;
}

static void try_shape(const struct example *example, const struct shape *shape, cl_int4 *padded)
{
    cl_mem in = make_image(example, shape, padded);
    cl_mem out = make_image(example, shape, NULL);
    cl_kernel kernel = example_kernel(example, source, "twice", shape->options);
    SET(kernel, 0, in);
    SET(kernel, 1, out);
    const size_t global[] = {WIDTH, shape->height, shape->layers};
    MUST(clEnqueueNDRangeKernel(example->queue, kernel, 3, NULL, global, NULL, 0, NULL, NULL));

    const int lines = shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    const size_t region[] = {WIDTH, lines ? LAYERS : shape->height, lines ? 1 : shape->layers};
    cl_int4 got[WIDTH * HEIGHT * LAYERS];
    MUST(clEnqueueReadImage(example->queue, out, CL_TRUE, (size_t[3]){0}, region, 0, 0, got, 0,
                            NULL, NULL));
    for (size_t i = 0; i < WIDTH * shape->height * shape->layers; i++) {
        const size_t x = i % WIDTH, y = i / WIDTH % shape->height, z = i / WIDTH / shape->height;
        VERIFY(got[i].s[1] == 2 * (cl_int)(z * SLICE + y * ROW + x));
    }
    MUST(clReleaseKernel(kernel));
    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
}

static void try_sampler(const struct example *example)
{
    static const char sampling[] =
        "kernel void sample(global int *out, read_only image1d_t in, sampler_t how) {\n"
        "    *out = read_imagef(in, how, 1.5f).x;\n"
        "}\n";
    cl_float pixels[2][CHANNELS] = {{10}, {30}};
    cl_int error;
    cl_mem in = clCreateImage(example->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                              &(cl_image_format){CL_RGBA, CL_FLOAT},
                              &(cl_image_desc){CL_MEM_OBJECT_IMAGE1D, 2}, pixels, &error);
    MUST(error);
    cl_sampler sampler =
        clCreateSampler(example->context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR, &error);
    MUST(error);
    cl_kernel kernel = example_kernel(example, sampling, "sample", NULL);
    SET(kernel, 1, in);
    SET(kernel, 2, sampler);
    VERIFY(result_of(example, kernel) == 20);
    MUST(clReleaseSampler(sampler));
    MUST(clReleaseMemObject(in));
}

int main(void)
{
    const struct example example = example_open();
    static _Alignas(128) cl_int4 padded[sizeof shapes / sizeof *shapes][SLICE * LAYERS];
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        for (cl_int k = 0; k < SLICE * LAYERS; k++)
            padded[i][k].s[1] = k;
        try_shape(&example, &shapes[i], padded[i]);
    }
    try_sampler(&example);
    example_close(&example);
}
