// Lab 21: finds the k strongest entries in two launches of one kernel. The first leaves k
// finalists for each work-group, and the second, with one group, chooses among those.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

enum {
    GROUP_SIZE = 128,
    LEAST_SHARE = 4096, // entries for each group: a queue turns few away until it has seen many
    MOST_GROUPS = 1024, // enough to fill a large GPU
};

static cl_program program;
static cl_kernel strongest;
static cl_mem finalists;

cl_int setup(const struct lab *lab)
{
    char options[64];
    snprintf(options, sizeof options, "-DGROUP_SIZE=%d -DLARGEST_K=%d", GROUP_SIZE, LARGEST_K);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    strongest = clCreateKernel(program, "strongest", &error);
    CHECK(error);
    const size_t bytes = sizeof(cl_uint2) * MOST_GROUPS * LARGEST_K;
    finalists = clCreateBuffer(lab->context, CL_MEM_READ_WRITE, bytes, NULL, &error);
    return error;
}

// Shares the n entries of `in` among `groups` groups, each of which leaves k in `out`.
static cl_int launch(const struct lab *lab, cl_mem in, cl_uint n, cl_uint k, cl_mem out,
                     size_t groups)
{
    CHECK(clSetKernelArg(strongest, 0, sizeof in, &in));
    CHECK(clSetKernelArg(strongest, 1, sizeof n, &n));
    CHECK(clSetKernelArg(strongest, 2, sizeof k, &k));
    CHECK(clSetKernelArg(strongest, 3, sizeof out, &out));
    const size_t local = GROUP_SIZE, global = groups * local;
    CHECK(clEnqueueNDRangeKernel(lab->queue, strongest, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    const cl_uint k = problem->k;
    const size_t wanted = 1 + problem->n / LEAST_SHARE;
    const size_t groups = wanted < MOST_GROUPS ? wanted : MOST_GROUPS;
    CHECK(launch(lab, problem->entries, problem->n, k, finalists, groups));
    return launch(lab, finalists, groups * k, k, problem->best, 1);
}

void teardown(void)
{
    clReleaseMemObject(finalists);
    clReleaseKernel(strongest);
    clReleaseProgram(program);
}
