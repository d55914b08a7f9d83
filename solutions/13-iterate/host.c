// Lab 13: takes the time steps with the kernels in kernel.cl.
#include "lab.h"
#include "problem.h"

enum { GROUP_SIZE = 64 };

static cl_program program;
static cl_kernel predict, correct;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    predict = clCreateKernel(program, "predict", &error);
    CHECK(error);
    correct = clCreateKernel(program, "correct", &error);
    return error;
}

static size_t cell_count(const struct problem *problem)
{
    return (size_t)problem->nx * problem->ny * problem->nz;
}

// Both kernels have the same parameters.
static cl_int set_arguments(cl_kernel kernel, const struct problem *problem, cl_mem guess)
{
    const cl_uint4 size = {{problem->nx, problem->ny, problem->nz, 0}};
    CHECK(clSetKernelArg(kernel, 0, sizeof problem->field, &problem->field));
    CHECK(clSetKernelArg(kernel, 1, sizeof guess, &guess));
    CHECK(clSetKernelArg(kernel, 2, sizeof size, &size));
    return clSetKernelArg(kernel, 3, sizeof problem->dt, &problem->dt);
}

// Enqueues at least one work-item for each cell.
static cl_int launch(const struct lab *lab, cl_kernel kernel, const struct problem *problem)
{
    const size_t local = GROUP_SIZE;
    const size_t global = (cell_count(problem) + local - 1) / local * local;
    return clEnqueueNDRangeKernel(lab->queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
}

// [steps]
static cl_int take_steps(const struct lab *lab, const struct problem *problem, cl_mem guess)
{
    CHECK(set_arguments(predict, problem, guess));
    CHECK(set_arguments(correct, problem, guess));
    //> // TODO: Enqueue all of problem->steps (about 4 lines).
    //> CHECK(launch(lab, predict, problem));
    for (cl_uint step = 0; step < problem->steps; step++) {
        CHECK(launch(lab, predict, problem));
        CHECK(launch(lab, correct, problem));
    }
    //<
    return CL_SUCCESS;
}
// [/steps]

// [buffer]
cl_int run(const struct lab *lab, const struct problem *problem)
{
    //> // TODO: Give the guess a buffer of its own, and release it afterwards (about 7 lines).
    //> return take_steps(lab, problem, problem->field);
    cl_int error;
    const size_t bytes = cell_count(problem) * sizeof(cl_float4);
    cl_mem guess = clCreateBuffer(lab->context, CL_MEM_READ_WRITE, bytes, NULL, &error);
    CHECK(error);
    error = take_steps(lab, problem, guess);
    clReleaseMemObject(guess); // it lives on until the launches that use it are done
    return error;
    //<
}
// [/buffer]

void teardown(void)
{
    clReleaseKernel(predict);
    clReleaseKernel(correct);
    clReleaseProgram(program);
}
