// Lab 15, tuned: chooses a kernel and a tile for the kind of device, and launches a group a tile.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

// [shapes]
struct shape {
    int wide, tall, group;
};

static const struct shape FOR_GPU = {.wide = 64, .tall = 64, .group = 256};
static const struct shape FOR_CPU = {.wide = 64, .tall = 32, .group = 1};
// [/shapes]

static struct shape shape;
static cl_program program;
static cl_kernel transpose;

cl_int setup(const struct lab *lab)
{
    cl_device_type type;
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    shape = type & CL_DEVICE_TYPE_CPU ? FOR_CPU : FOR_GPU;
    char options[64];
    snprintf(options, sizeof options, "-DWIDE=%d -DTALL=%d -DGROUP=%d", shape.wide, shape.tall,
             shape.group);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    transpose = clCreateKernel(program, "transpose", &error);
    return error;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    CHECK(clSetKernelArg(transpose, 0, sizeof problem->in, &problem->in));
    CHECK(clSetKernelArg(transpose, 1, sizeof problem->out, &problem->out));
    CHECK(clSetKernelArg(transpose, 2, sizeof problem->width, &problem->width));
    CHECK(clSetKernelArg(transpose, 3, sizeof problem->height, &problem->height));
    const size_t across = (problem->width + shape.wide - 1) / shape.wide;
    const size_t down = (problem->height + shape.tall - 1) / shape.tall;
    const size_t local = shape.group, global = across * down * local;
    CHECK(clEnqueueNDRangeKernel(lab->queue, transpose, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(transpose);
    clReleaseProgram(program);
}
