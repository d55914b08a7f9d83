// Lab 22: launches a producer and then a consumer. Everything is here but the pipe between them.
#include "lab.h"
#include "problem.h"

struct alarm { // laid out as `alarm` in kernel.cl
    cl_uint index, excess;
};

static cl_program program;
static cl_kernel find_alarms, summarise;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, "-cl-std=CL2.0", &program));
    cl_int error;
    find_alarms = clCreateKernel(program, "find_alarms", &error);
    CHECK(error);
    summarise = clCreateKernel(program, "summarise", &error);
    return error;
}

static cl_int launch_both(cl_command_queue queue, const struct problem *problem, cl_mem alarms)
{
    const size_t local = 64;
    const size_t global = (problem->n + local - 1) / local * local;

    CHECK(clSetKernelArg(find_alarms, 0, sizeof alarms, &alarms));
    CHECK(clSetKernelArg(find_alarms, 1, sizeof problem->levels, &problem->levels));
    CHECK(clSetKernelArg(find_alarms, 2, sizeof problem->n, &problem->n));
    CHECK(clSetKernelArg(find_alarms, 3, sizeof problem->limit, &problem->limit));
    CHECK(clEnqueueNDRangeKernel(queue, find_alarms, 1, NULL, &global, &local, 0, NULL, NULL));

    CHECK(clSetKernelArg(summarise, 0, sizeof alarms, &alarms));
    CHECK(clSetKernelArg(summarise, 1, sizeof problem->count, &problem->count));
    CHECK(clSetKernelArg(summarise, 2, sizeof problem->excess, &problem->excess));
    CHECK(clSetKernelArg(summarise, 3, sizeof problem->earliest, &problem->earliest));
    CHECK(clEnqueueNDRangeKernel(queue, summarise, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    // TODO: Create a pipe that cannot overflow, launch both kernels, and release it (6 lines).
    cl_mem alarms = NULL;
    return alarms ? launch_both(lab->queue, problem, alarms) : CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(find_alarms);
    clReleaseKernel(summarise);
    clReleaseProgram(program);
}
