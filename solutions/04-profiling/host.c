// Lab 04: launches a kernel for each frame, and reports the bandwidth that it reached.
#include "lab.h"
#include "problem.h"

enum { GROUP_SIZE = 64 };

static cl_program program;
static cl_kernel add_frame;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    add_frame = clCreateKernel(program, "add_frame", &error);
    return error;
}

// Enqueues one frame's launch. Unless `event` is null, it gets that launch's event.
static cl_int launch(const struct lab *lab, const struct problem *problem, cl_uint frame,
                     cl_event *event)
{
    CHECK(clSetKernelArg(add_frame, 0, sizeof(cl_mem), &problem->frames));
    CHECK(clSetKernelArg(add_frame, 1, sizeof(cl_mem), &problem->total));
    CHECK(clSetKernelArg(add_frame, 2, sizeof problem->n, &problem->n));
    CHECK(clSetKernelArg(add_frame, 3, sizeof frame, &frame));
    const size_t local = GROUP_SIZE;
    const size_t global = local * (1 + (problem->n - 1) / local);
    return clEnqueueNDRangeKernel(lab->queue, add_frame, 1, NULL, &global, &local, 0, NULL, event);
}

// Launches every frame into `events`, and adds the time that each ran for to *nanoseconds.
static cl_int time_frames(const struct lab *lab, const struct problem *problem, cl_event *events,
                          cl_ulong *nanoseconds)
{
    //> // TODO: Keep each launch's event, wait, and add up their times (about 10 more lines).
    //> for (cl_uint frame = 0; frame < problem->frame_count; frame++)
    //>     CHECK(launch(lab, problem, frame, NULL));
    // [time]
    for (cl_uint frame = 0; frame < problem->frame_count; frame++)
        CHECK(launch(lab, problem, frame, &events[frame]));
    CHECK(clWaitForEvents(problem->frame_count, events));
    for (cl_uint frame = 0; frame < problem->frame_count; frame++) {
        cl_event event = events[frame];
        cl_ulong from;
        cl_ulong to;
        CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof from, &from, NULL));
        CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof to, &to, NULL));
        *nanoseconds += to - from;
    }
    // [/time]
    //<
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    cl_event events[MOST_FRAMES] = {NULL};
    cl_ulong nanoseconds = 0;
    const cl_int error = time_frames(lab, problem, events, &nanoseconds);
    //> // TODO: Release the events that exist (3 lines).
    // [release]
    for (int frame = 0; frame < MOST_FRAMES; frame++)
        if (events[frame])
            clReleaseEvent(events[frame]);
    // [/release]
    //<
    CHECK(error);

    //> // TODO: Work out the three figures that problem.h asks for (about 4 lines).
    //> *problem->bytes = 0;
    //> *problem->seconds = 0;
    //> *problem->bandwidth = 0;
    // [figures]
    // A pixel is loaded from its frame, and its total is loaded and then stored.
    const cl_ulong per_pixel = sizeof(cl_ushort) + 2 * sizeof(cl_uint);
    *problem->bytes = per_pixel * problem->n * problem->frame_count;
    *problem->seconds = (double)nanoseconds * 1e-9;
    *problem->bandwidth = (double)*problem->bytes / *problem->seconds * 1e-9;
    // [/figures]
    //<
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(add_frame);
    clReleaseProgram(program);
}
