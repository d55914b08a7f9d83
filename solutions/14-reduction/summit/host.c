// Lab 14, tuned: the solution's two launches, with the loads shaped for the kind of device.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

enum { LEAST_SHARE = 64 }; // values for each work-item, before another group is worth having

// [shapes]
struct shape {
    int width, loads, runs, groups_per_unit;
};

static const struct shape FOR_GPU = {.width = 4, .loads = 4, .runs = 0, .groups_per_unit = 4};
static const struct shape FOR_CPU = {.width = 16, .loads = 4, .runs = 1, .groups_per_unit = 8};
// [/shapes]

static cl_program program;
static cl_kernel sum;
static cl_mem group_sums;
static size_t most_groups;

cl_int setup(const struct lab *lab)
{
    cl_device_type type;
    cl_uint units;
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
    const struct shape shape = type & CL_DEVICE_TYPE_CPU ? FOR_CPU : FOR_GPU;
    most_groups = (size_t)units * shape.groups_per_unit;

    char options[64];
    snprintf(options, sizeof options, "-DWIDTH=%d -DLOADS=%d -DRUNS=%d", shape.width, shape.loads,
             shape.runs);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    sum = clCreateKernel(program, "sum", &error);
    CHECK(error);
    group_sums =
        clCreateBuffer(lab->context, CL_MEM_READ_WRITE, most_groups * sizeof(float), NULL, &error);
    return error;
}

// Adds up the n floats of `in`, leaving one float in `out` for each of `groups` groups.
static cl_int launch(const struct lab *lab, cl_mem in, cl_uint n, cl_mem out, size_t groups,
                     size_t group_size)
{
    CHECK(clSetKernelArg(sum, 0, sizeof in, &in));
    CHECK(clSetKernelArg(sum, 1, sizeof n, &n));
    CHECK(clSetKernelArg(sum, 2, sizeof out, &out));
    CHECK(clSetKernelArg(sum, 3, group_size * sizeof(float), NULL));
    const size_t global = groups * group_size;
    CHECK(clEnqueueNDRangeKernel(lab->queue, sum, 1, NULL, &global, &group_size, 0, NULL, NULL));
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    const size_t size = problem->group_size;
    const size_t wanted = 1 + problem->n / (size * LEAST_SHARE);
    const size_t groups = wanted < most_groups ? wanted : most_groups;
    CHECK(launch(lab, problem->values, problem->n, group_sums, groups, size));
    return launch(lab, group_sums, groups, problem->total, 1, size);
}

void teardown(void)
{
    clReleaseMemObject(group_sums);
    clReleaseKernel(sum);
    clReleaseProgram(program);
}
