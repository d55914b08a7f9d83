// Lab 14: adds up an array in two launches of one kernel. The first leaves a sum for each
// work-group, and the second, with one group, adds up those.
#include "lab.h"
#include "problem.h"

enum {
    LEAST_SHARE = 8,   // values for each work-item, before another group is worth having
    MOST_GROUPS = 2048 // enough to fill a large GPU
};

static cl_program program;
static cl_kernel sum;
static cl_mem group_sums;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    sum = clCreateKernel(program, "sum", &error);
    CHECK(error);
    group_sums =
        clCreateBuffer(lab->context, CL_MEM_READ_WRITE, MOST_GROUPS * sizeof(float), NULL, &error);
    return error;
}

// Adds up the n floats of `in`, leaving one float in `out` for each of `groups` groups.
static cl_int launch(const struct lab *lab, cl_mem in, cl_uint n, cl_mem out, size_t groups,
                     size_t group_size)
{
    CHECK(clSetKernelArg(sum, 0, sizeof in, &in));
    CHECK(clSetKernelArg(sum, 1, sizeof n, &n));
    CHECK(clSetKernelArg(sum, 2, sizeof out, &out));
    // [local]
    //> // TODO: Give `scratch` room for one float for each work-item of a group (1 line).
    CHECK(clSetKernelArg(sum, 3, group_size * sizeof(float), NULL));
    //<
    // [/local]
    const size_t global = groups * group_size;
    CHECK(clEnqueueNDRangeKernel(lab->queue, sum, 1, NULL, &global, &group_size, 0, NULL, NULL));
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    const size_t size = problem->group_size;
    const size_t wanted = 1 + problem->n / (size * LEAST_SHARE);
    const size_t groups = wanted < MOST_GROUPS ? wanted : MOST_GROUPS;
    CHECK(launch(lab, problem->values, problem->n, group_sums, groups, size));
    return launch(lab, group_sums, groups, problem->total, 1, size);
}

void teardown(void)
{
    clReleaseMemObject(group_sums);
    clReleaseKernel(sum);
    clReleaseProgram(program);
}
