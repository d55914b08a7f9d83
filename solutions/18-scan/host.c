// Lab 18: scans each block of the values, scans the blocks' totals, and adds those to the blocks.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

enum {
    GROUP = 256,         // work-items in a group
    RUN = 7,             // values for each work-item
    BLOCK = GROUP * RUN, // values for each group
    LEVELS = 5,          // enough for MOST_VALUES with blocks of 32 or more
};

static cl_program program;
static cl_kernel scan_blocks, add_offsets;
static cl_mem totals[LEVELS]; // a uint for each block of the values, of totals[0], of totals[1]...

static cl_uint blocks_of(cl_uint n)
{
    return (n + BLOCK - 1) / BLOCK;
}

cl_int setup(const struct lab *lab)
{
    char options[64];
    snprintf(options, sizeof options, "-DGROUP=%d -DRUN=%d -DBLOCK=%d", GROUP, RUN, BLOCK);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    scan_blocks = clCreateKernel(program, "scan_blocks", &error);
    CHECK(error);
    add_offsets = clCreateKernel(program, "add_offsets", &error);
    CHECK(error);
    cl_uint count = MOST_VALUES;
    for (int level = 0; level < LEVELS; level++) {
        count = blocks_of(count);
        totals[level] =
            clCreateBuffer(lab->context, CL_MEM_READ_WRITE, count * sizeof(cl_uint), NULL, &error);
        CHECK(error);
    }
    return CL_SUCCESS;
}

// Launches either kernel, with a work-group for each block of n elements.
static cl_int launch(const struct lab *lab, cl_kernel kernel, cl_mem in, cl_mem out, cl_uint n,
                     cl_mem per_block)
{
    const size_t local = GROUP, global = blocks_of(n) * local;
    CHECK(clSetKernelArg(kernel, 0, sizeof in, &in));
    CHECK(clSetKernelArg(kernel, 1, sizeof out, &out));
    CHECK(clSetKernelArg(kernel, 2, sizeof n, &n));
    CHECK(clSetKernelArg(kernel, 3, sizeof per_block, &per_block));
    CHECK(clEnqueueNDRangeKernel(lab->queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

// Makes `out` the exclusive scan of `in`, which may be the same buffer. It may use totals[level]
// and those above it.
static cl_int scan(const struct lab *lab, cl_mem in, cl_mem out, cl_uint n, int level)
{
    CHECK(launch(lab, scan_blocks, in, out, n, totals[level]));
    // [levels]
    //> // TODO: If there are several blocks, give each the sum of those before it (about 4 lines).
    if (blocks_of(n) == 1)
        return CL_SUCCESS;
    CHECK(scan(lab, totals[level], totals[level], blocks_of(n), level + 1));
    CHECK(launch(lab, add_offsets, out, out, n, totals[level]));
    //<
    // [/levels]
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    return scan(lab, problem->values, problem->sums, problem->n, 0);
}

void teardown(void)
{
    for (int level = 0; level < LEVELS; level++)
        clReleaseMemObject(totals[level]);
    clReleaseKernel(add_offsets);
    clReleaseKernel(scan_blocks);
    clReleaseProgram(program);
}
