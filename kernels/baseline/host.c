// The timing baseline: a lab program like any other, so that it is timed in just the same way.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

static cl_program program;
static cl_kernel copy, arithmetic;

cl_int setup(const struct lab *lab)
{
    char options[32];
    snprintf(options, sizeof options, "-DSTEPS=%d", BASELINE_STEPS);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    copy = clCreateKernel(program, "copy", &error);
    CHECK(error);
    arithmetic = clCreateKernel(program, "arithmetic", &error);
    return error;
}

static cl_int launch(const struct lab *lab, const struct problem *problem, cl_kernel kernel,
                     size_t items)
{
    const size_t local = BASELINE_GROUP;
    CHECK(clSetKernelArg(kernel, 0, sizeof problem->in, &problem->in));
    CHECK(clSetKernelArg(kernel, 1, sizeof problem->out, &problem->out));
    return items
               ? clEnqueueNDRangeKernel(lab->queue, kernel, 1, NULL, &items, &local, 0, NULL, NULL)
               : CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    if (problem->bus_bytes)
        CHECK(clEnqueueWriteBuffer(lab->queue, problem->in, CL_TRUE, 0, problem->bus_bytes,
                                   problem->host, 0, NULL, NULL));
    for (size_t i = 0; i < problem->copies; i++)
        CHECK(launch(lab, problem, copy, problem->copy_items));
    CHECK(launch(lab, problem, arithmetic, problem->arithmetic_items));
    if (problem->bus_bytes)
        CHECK(clEnqueueReadBuffer(lab->queue, problem->out, CL_TRUE, 0, problem->bus_bytes,
                                  problem->host, 0, NULL, NULL));
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(copy);
    clReleaseKernel(arithmetic);
    clReleaseProgram(program);
}
