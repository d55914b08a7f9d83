// Lab 12: launches the kernel in kernel.cl, with a work-group for every 4,096 pixels.
#include "lab.h"
#include "problem.h"

enum { GROUP = 256, PIXELS_PER_GROUP = 16 * GROUP };

static cl_program program;
static cl_kernel histogram;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    histogram = clCreateKernel(program, "histogram", &error);
    return error;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    const cl_uint n = problem->width * problem->height;
    CHECK(clSetKernelArg(histogram, 0, sizeof problem->pixels, &problem->pixels));
    CHECK(clSetKernelArg(histogram, 1, sizeof problem->counts, &problem->counts));
    CHECK(clSetKernelArg(histogram, 2, sizeof n, &n));

    // TODO: problem->counts holds garbage. Have it cleared before the kernel starts (2 lines).

    const size_t local = GROUP;
    const size_t global = ((size_t)n + PIXELS_PER_GROUP - 1) / PIXELS_PER_GROUP * local;
    CHECK(clEnqueueNDRangeKernel(lab->queue, histogram, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(histogram);
    clReleaseProgram(program);
}
