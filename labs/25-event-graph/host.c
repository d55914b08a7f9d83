// Lab 25: a diamond of commands, on two queues or out of order; see problem.h.
#include "lab.h"
#include "problem.h"

// Each command's place in an array of events. Neighbours there can share a wait list.
enum { WRITE, LEVEL, SLOPE, COMBINE, READ, STEPS };

static cl_program program;
static cl_kernel find_level, find_slope, combine;
static cl_command_queue second_queue, unordered_queue;

static cl_int create_queues(const struct lab *lab)
{
    // A device need not offer out-of-order queues. Then no problem will ask for one.
    cl_command_queue_properties offered;
    CHECK(clGetDeviceInfo(lab->device, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, sizeof offered, &offered,
                          NULL));
    const cl_command_queue_properties unordered_mode =
        offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    // TODO: Create second_queue, in order, and unordered_queue (about 6 lines).
    (void)unordered_mode;
    return CL_SUCCESS;
}

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    find_level = clCreateKernel(program, "find_level", &error);
    CHECK(error);
    find_slope = clCreateKernel(program, "find_slope", &error);
    CHECK(error);
    combine = clCreateKernel(program, "combine", &error);
    CHECK(error);
    return create_queues(lab);
}

// Each kernel takes n, and then some buffers.
static cl_int set_arguments(cl_kernel kernel, cl_uint n, cl_uint count, const cl_mem *buffers)
{
    CHECK(clSetKernelArg(kernel, 0, sizeof n, &n));
    for (cl_uint i = 0; i < count; i++)
        CHECK(clSetKernelArg(kernel, 1 + i, sizeof(cl_mem), &buffers[i]));
    return CL_SUCCESS;
}

// `left` and `right` are two in-order queues, or the same out-of-order queue twice.
static cl_int enqueue_diamond(const struct problem *problem, cl_command_queue left,
                              cl_command_queue right, cl_event done[STEPS])
{
    const size_t bytes = problem->n * sizeof(cl_uint);
    const size_t local = 64;
    const size_t global = (problem->n + local - 1) / local * local;
    // TODO: Enqueue the five commands, keep their events in `done`, and see that they can all
    // start (about 11 lines). The kernels' arguments are set.
    (void)bytes, (void)global;
    return CL_SUCCESS;
}

static cl_int record_and_finish(const struct problem *problem, const cl_event done[STEPS])
{
    // TODO: Call problem->record as early as is safe. Return once problem->scores may be read
    // (3 lines).
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    const cl_uint n = problem->n;
    CHECK(set_arguments(find_level, n, 2, (cl_mem[]){problem->signal, problem->level}));
    CHECK(set_arguments(find_slope, n, 2, (cl_mem[]){problem->signal, problem->slope}));
    CHECK(set_arguments(combine, n, 3, (cl_mem[]){problem->level, problem->slope, problem->score}));

    cl_command_queue left = problem->out_of_order ? unordered_queue : lab->queue;
    cl_command_queue right = problem->out_of_order ? unordered_queue : second_queue;
    cl_event done[STEPS] = {0};
    cl_int error = enqueue_diamond(problem, left, right, done);
    if (error == CL_SUCCESS)
        error = record_and_finish(problem, done);
    for (int step = 0; step < STEPS; step++)
        if (done[step])
            clReleaseEvent(done[step]);
    return error;
}

void teardown(void)
{
    if (second_queue)
        clReleaseCommandQueue(second_queue);
    if (unordered_queue)
        clReleaseCommandQueue(unordered_queue);
    clReleaseKernel(find_level);
    clReleaseKernel(find_slope);
    clReleaseKernel(combine);
    clReleaseProgram(program);
}
