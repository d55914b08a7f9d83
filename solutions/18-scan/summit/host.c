// Lab 18, tuned: one launch adds up each group's stretch of the values, and a second scans them.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

// [shapes]
struct shape {
    int group, loads, groups_per_unit;
};

static const struct shape FOR_GPU = {.group = 256, .loads = 8, .groups_per_unit = 4};
static const struct shape FOR_CPU = {.group = 32, .loads = 8, .groups_per_unit = 4};
// [/shapes]

static struct shape shape;
static cl_program program;
static cl_kernel add_stretches, scan_stretches;
static cl_mem totals; // a uint for each group
static cl_uint most_groups;

static cl_uint divide_up(cl_uint count, cl_uint size)
{
    return (count + size - 1) / size;
}

cl_int setup(const struct lab *lab)
{
    cl_device_type type;
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    shape = type & CL_DEVICE_TYPE_CPU ? FOR_CPU : FOR_GPU;
    cl_uint units;
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
    most_groups = units * shape.groups_per_unit;
    char options[64];
    snprintf(options, sizeof options, "-DGROUP=%d -DLOADS=%d", shape.group, shape.loads);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    add_stretches = clCreateKernel(program, "add_stretches", &error);
    CHECK(error);
    scan_stretches = clCreateKernel(program, "scan_stretches", &error);
    CHECK(error);
    totals = clCreateBuffer(lab->context, CL_MEM_READ_WRITE, most_groups * sizeof(cl_uint), NULL,
                            &error);
    return error;
}

// Both kernels start with the same four arguments, and must cut the values in the same places.
static cl_int launch(const struct lab *lab, cl_kernel kernel, const struct problem *problem)
{
    // [size]
    const cl_uint all_blocks = divide_up(problem->n, 4 * shape.loads * shape.group);
    const cl_uint blocks = divide_up(all_blocks, most_groups);
    const size_t local = shape.group, global = divide_up(all_blocks, blocks) * local;
    // [/size]
    CHECK(clSetKernelArg(kernel, 0, sizeof problem->values, &problem->values));
    CHECK(clSetKernelArg(kernel, 1, sizeof problem->n, &problem->n));
    CHECK(clSetKernelArg(kernel, 2, sizeof blocks, &blocks));
    CHECK(clSetKernelArg(kernel, 3, sizeof totals, &totals));
    CHECK(clEnqueueNDRangeKernel(lab->queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    CHECK(clSetKernelArg(scan_stretches, 4, sizeof problem->sums, &problem->sums));
    CHECK(launch(lab, add_stretches, problem));
    return launch(lab, scan_stretches, problem);
}

void teardown(void)
{
    clReleaseMemObject(totals);
    clReleaseKernel(scan_stretches);
    clReleaseKernel(add_stretches);
    clReleaseProgram(program);
}
