// Lab 20, tuned: chooses the shape of tiles and patches for the kind of device, and launches a
// work-group for each tile of the product.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

// [shapes]
struct shape {
    int across, down;         // work-items in a group
    int rows, vectors, width; // a work-item's patch
    int depth;                // terms in a tile
};

static const struct shape FOR_GPU = {
    .across = 16, .down = 16, .rows = 8, .vectors = 2, .width = 4, .depth = 16};
static const struct shape FOR_CPU = {
    .across = 4, .down = 16, .rows = 4, .vectors = 2, .width = 16, .depth = 16};
// [/shapes]

static struct shape shape;
static cl_program program;
static cl_kernel multiply_aligned, multiply_any;

cl_int setup(const struct lab *lab)
{
    cl_device_type type;
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    shape = type & CL_DEVICE_TYPE_CPU ? FOR_CPU : FOR_GPU;
    char options[128];
    snprintf(options, sizeof options,
             "-DACROSS=%d -DDOWN=%d -DROWS=%d -DVECTORS=%d -DWIDTH=%d -DDEPTH=%d", shape.across,
             shape.down, shape.rows, shape.vectors, shape.width, shape.depth);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    multiply_aligned = clCreateKernel(program, "multiply_aligned", &error);
    CHECK(error);
    multiply_any = clCreateKernel(program, "multiply_any", &error);
    return error;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    cl_kernel multiply = problem->n % shape.width == 0 && problem->k % shape.width == 0
                             ? multiply_aligned
                             : multiply_any;
    CHECK(clSetKernelArg(multiply, 0, sizeof problem->a, &problem->a));
    CHECK(clSetKernelArg(multiply, 1, sizeof problem->b, &problem->b));
    CHECK(clSetKernelArg(multiply, 2, sizeof problem->c, &problem->c));
    CHECK(clSetKernelArg(multiply, 3, sizeof problem->m, &problem->m));
    CHECK(clSetKernelArg(multiply, 4, sizeof problem->n, &problem->n));
    CHECK(clSetKernelArg(multiply, 5, sizeof problem->k, &problem->k));
    const size_t rows = shape.down * shape.rows;
    const size_t columns = shape.across * shape.vectors * shape.width;
    const size_t local[2] = {shape.across * shape.down, 1};
    const size_t global[2] = {(problem->n + columns - 1) / columns * local[0],
                              (problem->m + rows - 1) / rows};
    CHECK(clEnqueueNDRangeKernel(lab->queue, multiply, 2, NULL, global, local, 0, NULL, NULL));
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(multiply_any);
    clReleaseKernel(multiply_aligned);
    clReleaseProgram(program);
}
