// Lab 11: launches a work-group for each block. Nothing here needs to change.
#include "lab.h"
#include "problem.h"

static cl_program program;
static cl_kernel settle;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    settle = clCreateKernel(program, "settle", &error);
    return error;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    CHECK(clSetKernelArg(settle, 0, sizeof problem->heights, &problem->heights));
    CHECK(clSetKernelArg(settle, 1, sizeof problem->settled, &problem->settled));
    CHECK(clSetKernelArg(settle, 2, sizeof problem->rounds, &problem->rounds));
    CHECK(clSetKernelArg(settle, 3, sizeof problem->n, &problem->n));

    const size_t local = BLOCK;
    const size_t global = ((size_t)problem->n + BLOCK - 1) / BLOCK * BLOCK;
    CHECK(clEnqueueNDRangeKernel(lab->queue, settle, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(settle);
    clReleaseProgram(program);
}
