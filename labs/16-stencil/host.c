// Lab 16: launches one of the kernels in kernel.cl for each step. There is nothing to fill in.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

enum { TILE_WIDTH = 16, TILE_HEIGHT = 16 }; // of a work-group, and of the cells that it computes

static cl_program program;
static cl_kernel kernels[STENCIL_COUNT];

cl_int setup(const struct lab *lab)
{
    char options[64];
    snprintf(options, sizeof options, "-DTILE_WIDTH=%d -DTILE_HEIGHT=%d", TILE_WIDTH, TILE_HEIGHT);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    kernels[LIFE] = clCreateKernel(program, "life", &error);
    CHECK(error);
    kernels[LAPLACE] = clCreateKernel(program, "laplace", &error);
    return error;
}

static size_t round_up(size_t count, size_t multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    cl_kernel kernel = kernels[problem->stencil];
    const size_t local[2] = {TILE_WIDTH, TILE_HEIGHT};
    const size_t global[2] = {round_up(problem->width, TILE_WIDTH),
                              round_up(problem->height, TILE_HEIGHT)};
    CHECK(clSetKernelArg(kernel, 2, sizeof problem->width, &problem->width));
    CHECK(clSetKernelArg(kernel, 3, sizeof problem->height, &problem->height));

    cl_mem from = problem->in;
    for (int left = problem->steps; left > 0; left--) {
        cl_mem to = left % 2 ? problem->out : problem->spare; // so the last step writes `out`
        CHECK(clSetKernelArg(kernel, 0, sizeof from, &from));
        CHECK(clSetKernelArg(kernel, 1, sizeof to, &to));
        CHECK(clEnqueueNDRangeKernel(lab->queue, kernel, 2, NULL, global, local, 0, NULL, NULL));
        from = to;
    }
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(kernels[LIFE]);
    clReleaseKernel(kernels[LAPLACE]);
    clReleaseProgram(program);
}
