// Lab 19: counts what each block keeps, scans the counts, and moves the values. There is nothing to
// fill in, but you may put your own scan in place of the simple one here.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

enum {
    GROUP = 256,   // work-items in a group
    BLOCK = GROUP, // values for each group
};

static cl_program program;
static cl_kernel count_blocks, double_reach, scatter;
static cl_mem counts[2]; // a uint for each block; the scan goes back and forth between the two
static cl_uint room;     // the length of each

static cl_uint pieces(cl_uint n, cl_uint size)
{
    return (n + size - 1) / size;
}

cl_int setup(const struct lab *lab)
{
    char options[64];
    snprintf(options, sizeof options, "-DGROUP=%d -DBLOCK=%d", GROUP, BLOCK);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    count_blocks = clCreateKernel(program, "count_blocks", &error);
    CHECK(error);
    double_reach = clCreateKernel(program, "double_reach", &error);
    CHECK(error);
    scatter = clCreateKernel(program, "scatter", &error);
    return error;
}

static void release_counts(void)
{
    for (int i = 0; i < 2; i++) {
        if (counts[i])
            clReleaseMemObject(counts[i]);
        counts[i] = NULL;
    }
    room = 0;
}

// Buffers are slow to create on a GPU, so they are kept until a problem needs larger ones.
static cl_int make_room(const struct lab *lab, cl_uint n)
{
    if (n <= room)
        return CL_SUCCESS;
    release_counts();
    for (int i = 0; i < 2; i++) {
        cl_int error;
        counts[i] = clCreateBuffer(lab->context, CL_MEM_READ_WRITE, n * sizeof n, NULL, &error);
        CHECK(error);
    }
    room = n;
    return CL_SUCCESS;
}

// Every kernel's parameters start with a buffer, its length, a number and another buffer.
static cl_int launch(const struct lab *lab, cl_kernel kernel, cl_uint groups, cl_mem in, cl_uint n,
                     cl_int number, cl_mem other)
{
    const size_t local = GROUP, global = groups * local;
    CHECK(clSetKernelArg(kernel, 0, sizeof in, &in));
    CHECK(clSetKernelArg(kernel, 1, sizeof n, &n));
    CHECK(clSetKernelArg(kernel, 2, sizeof number, &number));
    CHECK(clSetKernelArg(kernel, 3, sizeof other, &other));
    CHECK(clEnqueueNDRangeKernel(lab->queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

// Sets `ends` to a buffer that holds the inclusive scan of the first n of counts[0]. It does
// n log n work, which only a short array can afford.
static cl_int scan_counts(const struct lab *lab, cl_uint n, cl_mem *ends)
{
    int from = 0;
    for (cl_uint reach = 1; reach < n; reach *= 2, from = !from)
        CHECK(launch(lab, double_reach, pieces(n, GROUP), counts[from], n, reach, counts[!from]));
    *ends = counts[from];
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    const cl_uint n = problem->n, blocks = pieces(n, BLOCK);
    CHECK(make_room(lab, blocks));
    CHECK(launch(lab, count_blocks, blocks, problem->values, n, problem->threshold, counts[0]));
    cl_mem ends = NULL;
    CHECK(scan_counts(lab, blocks, &ends));
    CHECK(clSetKernelArg(scatter, 4, sizeof problem->kept, &problem->kept));
    CHECK(clSetKernelArg(scatter, 5, sizeof problem->count, &problem->count));
    return launch(lab, scatter, blocks, problem->values, n, problem->threshold, ends);
}

void teardown(void)
{
    release_counts();
    clReleaseKernel(scatter);
    clReleaseKernel(double_reach);
    clReleaseKernel(count_blocks);
    clReleaseProgram(program);
}
