// Lab 15: launches the kernel in kernel.cl. Everything is here but the size of the launch.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

// A tile is TILE by TILE elements, and a work-group is TILE by ROWS work-items.
enum { TILE = 32, ROWS = 8 };

static cl_program program;
static cl_kernel transpose;

cl_int setup(const struct lab *lab)
{
    char options[64];
    snprintf(options, sizeof options, "-DTILE=%d -DROWS=%d", TILE, ROWS);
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

    // [size]
    const size_t local[2] = {TILE, ROWS};
    //> // TODO: Launch one work-group for each tile of the input, whole or partial (3 lines).
    //> const size_t global[2] = {TILE, ROWS};
    const size_t across = (problem->width + TILE - 1) / TILE;
    const size_t down = (problem->height + TILE - 1) / TILE;
    const size_t global[2] = {across * TILE, down * ROWS};
    //<
    // [/size]
    CHECK(clEnqueueNDRangeKernel(lab->queue, transpose, 2, NULL, global, local, 0, NULL, NULL));
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(transpose);
    clReleaseProgram(program);
}
