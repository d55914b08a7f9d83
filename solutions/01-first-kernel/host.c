// Lab 01: launches the kernel in kernel.cl. Everything is here but the size of the launch.
#include "lab.h"
#include "problem.h"

static cl_program program;
static cl_kernel saxpy;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    saxpy = clCreateKernel(program, "saxpy", &error);
    return error;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    CHECK(clSetKernelArg(saxpy, 0, sizeof problem->a, &problem->a));
    CHECK(clSetKernelArg(saxpy, 1, sizeof problem->x, &problem->x));
    CHECK(clSetKernelArg(saxpy, 2, sizeof problem->y, &problem->y));
    CHECK(clSetKernelArg(saxpy, 3, sizeof problem->out, &problem->out));
    CHECK(clSetKernelArg(saxpy, 4, sizeof problem->n, &problem->n));

    const size_t local = 64; // work-items in a work-group
    //> // TODO: Launch whole work-groups, enough of them for problem->n elements (1 or 2 lines).
    //> const size_t global = local;
    const size_t groups = (problem->n + local - 1) / local;
    const size_t global = groups * local;
    //<
    CHECK(clEnqueueNDRangeKernel(lab->queue, saxpy, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(saxpy);
    clReleaseProgram(program);
}
