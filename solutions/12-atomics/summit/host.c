// Lab 12, tuned: launches no more work-groups than the device can hold at once.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

enum { GROUP = 256, LEAST_SHARE = 1 << 14 }; // pixels, before another group is worth having

struct shape {
    int copies, loads, groups_per_unit;
};

static const struct shape SHAPE = {.copies = 32, .loads = 4, .groups_per_unit = 4};

static cl_program program;
static cl_kernel clear, histogram;
static cl_uint units;

cl_int setup(const struct lab *lab)
{
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
    char options[96];
    snprintf(options, sizeof options, "-DBINS=%d -DGROUP=%d -DCOPIES=%d -DLOADS=%d", BINS, GROUP,
             SHAPE.copies, SHAPE.loads);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    clear = clCreateKernel(program, "clear", &error);
    CHECK(error);
    histogram = clCreateKernel(program, "histogram", &error);
    return error;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    const size_t bins = BINS, local = GROUP;
    CHECK(clSetKernelArg(clear, 0, sizeof problem->counts, &problem->counts));
    CHECK(clEnqueueNDRangeKernel(lab->queue, clear, 1, NULL, &bins, NULL, 0, NULL, NULL));

    const cl_uint n = problem->width * problem->height;
    CHECK(clSetKernelArg(histogram, 0, sizeof problem->pixels, &problem->pixels));
    CHECK(clSetKernelArg(histogram, 1, sizeof problem->counts, &problem->counts));
    CHECK(clSetKernelArg(histogram, 2, sizeof n, &n));
    // [size]
    const size_t wanted = 1 + n / LEAST_SHARE, room = (size_t)units * SHAPE.groups_per_unit;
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
