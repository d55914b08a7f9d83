// Lab 06: fills, changes and reads buffers through maps. The launch is given; see problem.h.
#include <math.h>

#include "lab.h"
#include "problem.h"

static cl_program program;
static cl_kernel subtract_dark;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    subtract_dark = clCreateKernel(program, "subtract_dark", &error);
    return error;
}

static cl_int fill_samples(cl_command_queue queue, const struct problem *problem)
{
    //> // TODO: Step 1. Store the scaled counts straight into problem->samples (about 8 lines).
    // [fill]
    cl_int error;
    float *const samples =
        clEnqueueMapBuffer(queue, problem->samples, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0,
                           problem->n * sizeof(float), 0, NULL, NULL, &error);
    CHECK(error);
    for (size_t i = 0; i < problem->n; i++)
        samples[i] = problem->counts[i] * problem->scale;
    CHECK(clEnqueueUnmapMemObject(queue, problem->samples, samples, 0, NULL, NULL));
    // [/fill]
    //<
    return CL_SUCCESS;
}

static cl_int add_drift(cl_command_queue queue, const struct problem *problem)
{
    //> // TODO: Step 2. Add the drift to that part of problem->dark which has it (about 9 lines).
    // [drift]
    const size_t offset = problem->first * sizeof(float);
    const size_t bytes = problem->drifted * sizeof(float);
    cl_int error;
    float *const dark = clEnqueueMapBuffer(queue, problem->dark, CL_TRUE, CL_MAP_WRITE, offset,
                                           bytes, 0, NULL, NULL, &error);
    CHECK(error);
    for (size_t i = 0; i < problem->drifted; i++)
        dark[i] += problem->drift;
    CHECK(clEnqueueUnmapMemObject(queue, problem->dark, dark, 0, NULL, NULL));
    // [/drift]
    //<
    return CL_SUCCESS;
}

static cl_int launch(cl_command_queue queue, const struct problem *problem)
{
    CHECK(clSetKernelArg(subtract_dark, 0, sizeof problem->samples, &problem->samples));
    CHECK(clSetKernelArg(subtract_dark, 1, sizeof problem->dark, &problem->dark));
    CHECK(clSetKernelArg(subtract_dark, 2, sizeof problem->signal, &problem->signal));
    CHECK(clSetKernelArg(subtract_dark, 3, sizeof problem->n, &problem->n));
    const size_t local = 64;
    const size_t global = (problem->n + local - 1) / local * local;
    CHECK(clEnqueueNDRangeKernel(queue, subtract_dark, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

static cl_int collect_light(cl_command_queue queue, const struct problem *problem)
{
    //> // TODO: Step 4. Work out problem->light from problem->signal (about 8 lines).
    // [collect]
    cl_int error;
    const float *const signal =
        clEnqueueMapBuffer(queue, problem->signal, CL_TRUE, CL_MAP_READ, 0,
                           problem->n * sizeof(float), 0, NULL, NULL, &error);
    CHECK(error);
    for (size_t i = 0; i < problem->n; i++)
        problem->light[i] = fmaxf(signal[i], 0);
    CHECK(clEnqueueUnmapMemObject(queue, problem->signal, (void *)signal, 0, NULL, NULL));
    // [/collect]
    //<
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    CHECK(fill_samples(lab->queue, problem));
    CHECK(add_drift(lab->queue, problem));
    CHECK(launch(lab->queue, problem));
    return collect_light(lab->queue, problem);
}

void teardown(void)
{
    clReleaseKernel(subtract_dark);
    clReleaseProgram(program);
}
