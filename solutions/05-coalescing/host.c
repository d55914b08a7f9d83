// Lab 05: launches the kernel for each part. All is here but the shapes of the launches.
#include "lab.h"
#include "problem.h"

static cl_program program;
static cl_kernel sum_columns;
static cl_kernel split_planes;

static size_t round_up(size_t count, size_t multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    sum_columns = clCreateKernel(program, "sum_columns", &error);
    CHECK(error);
    split_planes = clCreateKernel(program, "split_planes", &error);
    return error;
}

static cl_int run_columns(const struct lab *lab, const struct problem *problem)
{
    CHECK(clSetKernelArg(sum_columns, 0, sizeof(cl_mem), &problem->table));
    CHECK(clSetKernelArg(sum_columns, 1, sizeof(cl_mem), &problem->sums));
    CHECK(clSetKernelArg(sum_columns, 2, sizeof problem->width, &problem->width));
    CHECK(clSetKernelArg(sum_columns, 3, sizeof problem->height, &problem->height));
    //> // TODO: Choose the range and the shape of its work-groups (2 lines).
    //> const size_t local[2] = {1, 1};
    //> const size_t global[2] = {1, 1};
    // [columns]
    const size_t local[2] = {128, 1};
    const size_t global[2] = {round_up(problem->width, local[0]), problem->bands};
    // [/columns]
    //<
    return clEnqueueNDRangeKernel(lab->queue, sum_columns, 2, NULL, global, local, 0, NULL, NULL);
}

static cl_int run_planes(const struct lab *lab, const struct problem *problem)
{
    CHECK(clSetKernelArg(split_planes, 0, sizeof(cl_mem), &problem->particles));
    CHECK(clSetKernelArg(split_planes, 1, sizeof(cl_mem), &problem->planes));
    CHECK(clSetKernelArg(split_planes, 2, sizeof problem->n, &problem->n));
    //> // TODO: Choose the range and the size of its work-groups (2 lines).
    //> const size_t local = 1;
    //> const size_t global = 1;
    const size_t local = 128;
    const size_t global = round_up(problem->n, local);
    //<
    return clEnqueueNDRangeKernel(lab->queue, split_planes, 1, NULL, &global, &local, 0, NULL,
                                  NULL);
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    return problem->part == COLUMNS ? run_columns(lab, problem) : run_planes(lab, problem);
}

void teardown(void)
{
    clReleaseKernel(split_planes);
    clReleaseKernel(sum_columns);
    clReleaseProgram(program);
}
