// Buffers reach the right parameters however they are made, ordered or shared.
#include "trial.h"

enum { COUNT = 256, PART = 64 };

static const char source[] =
    "kernel void blend(global int *out, global const int *a, global const int *b) {\n"
    "    size_t i = get_global_id(0);\n"
    "    out[i] = 1000 * a[i] + (b ? b[i] : -1);\n"
    "}\n"
    "typedef struct { char tag; long wide; int3 three; } bundle;\n"
    "kernel void values(global int *out, bundle in, float3 point, uchar small, local int *room) {\n"
    "    room[1] = in.tag + in.wide + in.three.z + point.y + small;\n"
    "    *out = room[1];\n"
    "}\n";

static void blend(const struct example *example, cl_kernel kernel, cl_mem out, cl_mem a, cl_mem b)
{
    SET(kernel, 0, out);
    SET(kernel, 1, a);
    SET(kernel, 2, b);
    MUST(launch(example->queue, kernel, PART));
}

static cl_mem part_of(cl_mem parent, size_t first, size_t count)
{
    const cl_buffer_region region = {first * sizeof(cl_int), count * sizeof(cl_int)};
    cl_int error;
    cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
    MUST(error);
    return part;
}

static void whole_buffers(const struct example *example, cl_kernel kernel)
{
    cl_mem older = counting_buffer(example, COUNT);
    cl_mem newer = counting_buffer(example, COUNT);
    blend(example, kernel, newer, older, NULL);
    VERIFY(int_at(example->queue, newer, 5) == 4999 && int_at(example->queue, older, 5) == 5);
    blend(example, kernel, older, older, older);
    VERIFY(int_at(example->queue, older, 5) == 5005 && int_at(example->queue, older, PART) == PART);

    // A pending launch keeps its buffers.
    blend(example, kernel, older, older, newer);
    MUST(clReleaseMemObject(newer));
    VERIFY(int_at(example->queue, older, 5) == 5005000 + 4999);
    MUST(clReleaseMemObject(older));
}

static void sub_buffers(const struct example *example, cl_kernel kernel)
{
    cl_mem parent = counting_buffer(example, COUNT);
    cl_mem parts[] = {part_of(parent, 3 * PART, PART), part_of(parent, PART, 2 * PART),
                      part_of(parent, 2 * PART, PART)};
    blend(example, kernel, parts[0], parts[1], parts[2]);
    VERIFY(int_at(example->queue, parent, 3 * PART + 1) == 1000 * (PART + 1) + 2 * PART + 1);
    VERIFY(int_at(example->queue, parts[0], 0) == 1000 * PART + 2 * PART);
    VERIFY(int_at(example->queue, parent, 1) == 1);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        MUST(clReleaseMemObject(parts[i]));
    MUST(clReleaseMemObject(parent));
}

static void host_memory(const struct example *example, cl_kernel kernel)
{
    static const cl_int fixed[PART] = {[7] = 3}; // in a read-only page
    cl_int error;
    cl_mem in = clCreateBuffer(example->context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR,
                               sizeof fixed, (void *)fixed, &error);
    MUST(error);
    cl_mem out =
        example_buffer(example, CL_MEM_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR, sizeof fixed, 0);
    blend(example, kernel, out, in, in);
    VERIFY(int_at(example->queue, out, 7) == 3003);
    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
}

static void values(const struct example *example)
{
    const struct {
        cl_char tag;
        cl_long wide;
        cl_int3 three;
    } bundle = {1, 20, {{0, 0, 300}}};
    const cl_float3 point = {{0, 4000, 0}};
    const cl_uchar small = 200;
    cl_kernel kernel = example_kernel(example, source, "values", NULL);
    SET(kernel, 1, bundle);
    SET(kernel, 2, point);
    SET(kernel, 3, small);
    MUST(clSetKernelArg(kernel, 4, 2 * sizeof(cl_int), NULL));

    // A clone has the arguments as they were.
    cl_int error;
    cl_kernel clone = clCloneKernel(kernel, &error);
    MUST(error);
    SET(kernel, 3, (cl_uchar){0});
    VERIFY(result_of(example, kernel) == 4321);
    VERIFY(result_of(example, clone) == 4521);
}

int main(void)
{
    const struct example example = example_open();
    cl_kernel kernel = example_kernel(&example, source, "blend", NULL);
    whole_buffers(&example, kernel);
    sub_buffers(&example, kernel);
    host_memory(&example, kernel);
    values(&example);
    MUST(clReleaseKernel(kernel));
    example_close(&example);
}
