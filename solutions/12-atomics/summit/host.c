// Lab 12, tuned: launches no more work-groups than the device can hold at once.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

enum { LEAST_SHARE = 1 << 14 }; // pixels, before another group is worth having

// [shapes]
struct shape {
    int group, copies, loads, groups_per_unit;
};

static const struct shape FOR_GPU = {.group = 256, .copies = 32, .loads = 4, .groups_per_unit = 4};
static const struct shape FOR_CPU = {.group = 2, .copies = 2, .loads = 1, .groups_per_unit = 8};
// [/shapes]

static struct shape shape;
static cl_program program;
static cl_kernel clear, histogram;
static cl_uint units;

cl_int setup(const struct lab *lab)
{
    cl_device_type type;
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    shape = type & CL_DEVICE_TYPE_CPU ? FOR_CPU : FOR_GPU;
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
    char options[96];
    snprintf(options, sizeof options, "-DBINS=%d -DGROUP=%d -DCOPIES=%d -DLOADS=%d", BINS,
             shape.group, shape.copies, shape.loads);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    clear = clCreateKernel(program, "clear", &error);
    CHECK(error);
    histogram = clCreateKernel(program, "histogram", &error);
    return error;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    const size_t bins = BINS, local = shape.group;
    CHECK(clSetKernelArg(clear, 0, sizeof problem->counts, &problem->counts));
    CHECK(clEnqueueNDRangeKernel(lab->queue, clear, 1, NULL, &bins, NULL, 0, NULL, NULL));

    const cl_uint n = problem->width * problem->height;
    CHECK(clSetKernelArg(histogram, 0, sizeof problem->pixels, &problem->pixels));
    CHECK(clSetKernelArg(histogram, 1, sizeof problem->counts, &problem->counts));
    CHECK(clSetKernelArg(histogram, 2, sizeof n, &n));
    // [size]
    const size_t wanted = 1 + n / LEAST_SHARE, room = (size_t)units * shape.groups_per_unit;
    const size_t global = (wanted < room ? wanted : room) * local;
    // [/size]
    CHECK(clEnqueueNDRangeKernel(lab->queue, histogram, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(histogram);
    clReleaseKernel(clear);
    clReleaseProgram(program);
}
