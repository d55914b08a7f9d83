// Lab 10: launches the kernel in kernel.cl. Everything is here but the size of the launch.
#include "lab.h"
#include "problem.h"

enum { GROUP = 64 }; // as in kernel.cl

static cl_program program;
static cl_kernel restore;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    restore = clCreateKernel(program, "restore", &error);
    return error;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    CHECK(clSetKernelArg(restore, 0, sizeof problem->samples, &problem->samples));
    CHECK(clSetKernelArg(restore, 1, sizeof problem->places, &problem->places));
    CHECK(clSetKernelArg(restore, 2, sizeof problem->ordered, &problem->ordered));
    CHECK(clSetKernelArg(restore, 3, sizeof problem->jumps, &problem->jumps));
    CHECK(clSetKernelArg(restore, 4, sizeof problem->width, &problem->width));

    const size_t local = GROUP;
    // TODO: Launch as many work-items as can usefully share the rows (1 line).
    const size_t global = local;
    CHECK(clEnqueueNDRangeKernel(lab->queue, restore, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(restore);
    clReleaseProgram(program);
}
