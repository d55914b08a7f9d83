// Lab 20: launches a work-group for each tile of the product. There is nothing to fill in.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

enum { TILE = 16 }; // the side of a work-group, and of its tile of c

static cl_program program;
static cl_kernel multiply;

cl_int setup(const struct lab *lab)
{
    char options[32];
    snprintf(options, sizeof options, "-DTILE=%d", TILE);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    multiply = clCreateKernel(program, "multiply", &error);
    return error;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    CHECK(clSetKernelArg(multiply, 0, sizeof problem->a, &problem->a));
    CHECK(clSetKernelArg(multiply, 1, sizeof problem->b, &problem->b));
    CHECK(clSetKernelArg(multiply, 2, sizeof problem->c, &problem->c));
    CHECK(clSetKernelArg(multiply, 3, sizeof problem->m, &problem->m));
    CHECK(clSetKernelArg(multiply, 4, sizeof problem->n, &problem->n));
    CHECK(clSetKernelArg(multiply, 5, sizeof problem->k, &problem->k));
    const size_t local[2] = {TILE, TILE};
    const size_t global[2] = {(problem->n + TILE - 1) / TILE * local[0],
                              (problem->m + TILE - 1) / TILE * local[1]};
    CHECK(clEnqueueNDRangeKernel(lab->queue, multiply, 2, NULL, global, local, 0, NULL, NULL));
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(multiply);
    clReleaseProgram(program);
}
