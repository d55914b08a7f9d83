// Lab 24: one round of producer and consumer is given. The packet and the loop are not.
#include "lab.h"
#include "problem.h"

struct job { // laid out as `job` in kernel.cl
    // TODO: Keep this the same as the kernels' packet (1 line).
    cl_uint key;
};

static cl_program program;
static cl_kernel offer, serve;
static cl_mem left; // one uint, in which `offer` counts the keys that found no room

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, "-cl-std=CL2.0", &program));
    cl_int error;
    offer = clCreateKernel(program, "offer", &error);
    CHECK(error);
    serve = clCreateKernel(program, "serve", &error);
    CHECK(error);
    left = clCreateBuffer(lab->context, CL_MEM_READ_WRITE, sizeof(cl_uint), NULL, &error);
    return error;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, size_t items)
{
    const size_t local = 64;
    const size_t global = (items + local - 1) / local * local;
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

static cl_int fill_and_drain(cl_command_queue queue, const struct problem *problem, cl_mem jobs)
{
    CHECK(clSetKernelArg(offer, 0, sizeof jobs, &jobs));
    CHECK(clSetKernelArg(offer, 1, sizeof problem->keys, &problem->keys));
    CHECK(clSetKernelArg(offer, 2, sizeof problem->n, &problem->n));
    CHECK(clSetKernelArg(offer, 3, sizeof left, &left));
    CHECK(launch(queue, offer, problem->n));

    CHECK(clSetKernelArg(serve, 0, sizeof jobs, &jobs));
    CHECK(clSetKernelArg(serve, 1, sizeof problem->digests, &problem->digests));
    return launch(queue, serve, problem->room);
}

// One pipe could serve every round, but not on Intel's CPU runtime: see "Faults in drivers" in
// book/manual/pipes.md.
static cl_int enqueue_round(const struct lab *lab, const struct problem *problem)
{
    cl_int error;
    cl_mem jobs = clCreatePipe(lab->context, 0, sizeof(struct job), problem->room, NULL, &error);
    CHECK(error);
    error = fill_and_drain(lab->queue, problem, jobs);
    clReleaseMemObject(jobs);
    return error;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    // TODO: Run rounds until every key has gone through (about 8 lines).
    return enqueue_round(lab, problem);
}

void teardown(void)
{
    clReleaseMemObject(left);
    clReleaseKernel(offer);
    clReleaseKernel(serve);
    clReleaseProgram(program);
}
