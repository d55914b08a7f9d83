// Missing edges and flushes, polling, and lifetimes.
#include "scene.h"

static void marker_holds_nothing_back(void)
{
    cl_mem buffer = BUFFER(4);
    FILL(unordered, buffer, 0, 4, NO_EVENTS);
    MUST(clEnqueueMarkerWithWaitList(unordered, NO_EVENTS));
    FILL(unordered, buffer, 3, 1, NO_EVENTS); // expect: command-race
    DONE(buffer);
}

static void barrier_for_something_else(void)
{
    cl_event unrelated;
    cl_mem buffer = BUFFER(4), spare = BUFFER(4);
    FILL(unordered, buffer, 0, 4, NO_EVENTS);
    FILL(unordered, spare, 0, 4, GIVES(unrelated));
    MUST(clEnqueueBarrierWithWaitList(unordered, AFTER(unrelated)));
    FILL(unordered, buffer, 0, 4, NO_EVENTS); // expect: command-race
    DONE(buffer, spare);
    DONE_EVENTS(unrelated);
}

static void kernels(void)
{
    cl_kernel copy = COPIER();
    cl_mem first = BUFFER(4), second = BUFFER(4), third = BUFFER(4);
    ARGUMENTS(copy, first, second);
    LAUNCH(queue, copy, NO_EVENTS);
    ARGUMENTS(copy, second, third);
    LAUNCH(other, copy, NO_EVENTS); // expect: command-race
    finish_all();
    LAUNCH(other, copy, NO_EVENTS);
    SEND(queue, second, 4, "abc", NO_EVENTS); // expect: command-race
    DONE(first, second, third);
    MUST(clReleaseKernel(copy));
}

static void kernels_that_only_write(void)
{
    cl_kernel copy = COPIER();
    cl_mem source = BUFFER(4), target = BUFFER(8);
    ARGUMENTS(copy, source, target);
    LAUNCH(queue, copy, NO_EVENTS);
    LAUNCH(other, copy, NO_EVENTS); // expect: command-race
    finish_all();
    LAUNCH(queue, copy, NO_EVENTS);
    FILL(other, target, 3, 2, NO_EVENTS); // expect: command-race
    DONE(source, target);
    MUST(clReleaseKernel(copy));
}

static void sub_buffer_and_parent(void)
{
    cl_mem parent = BUFFER(2048), part = PART(parent, 1024, 8);
    FILL(queue, part, 7, 1, NO_EVENTS);
    FILL(other, parent, 1031, 1, NO_EVENTS); // expect: command-race
    DONE(part, parent);
}

static void flush_too_early(void)
{
    cl_event filled;
    cl_mem buffer = BUFFER(4);
    MUST(clFlush(other));
    FILL(other, buffer, 0, 4, GIVES(filled));
    FILL(queue, buffer, 0, 4, AFTER(filled)); // expect: wait-unflushed
    MUST(clFinish(queue));
    DONE(buffer);
    DONE_EVENTS(filled);
}

static void polling_a_marker(void)
{
    cl_event marker;
    cl_mem buffer = BUFFER(4);
    int *data = MAP_LATER(queue, buffer, READ, 4, NO_EVENTS);
    MUST(clEnqueueMarkerWithWaitList(queue, GIVES(marker)));
    MUST(clFlush(queue));
    for (cl_int status = CL_QUEUED; status > CL_COMPLETE;)
        MUST(clGetEventInfo(marker, CL_EVENT_COMMAND_EXECUTION_STATUS, 4, &status, NULL));
    LOAD(*data); // expect: poll-not-sync
    UNMAP(buffer, data);
    DONE(buffer);
    DONE_EVENTS(marker);
}

static void lifetimes(void)
{
    cl_program program;
    cl_kernel copy = COPIER();
    MUST(clGetKernelInfo(copy, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
    clReleaseProgram(program); // expect: over-release
    MUST(clReleaseKernel(copy));
    clReleaseKernel(copy);     // expect: over-release
    cl_mem buffer = BUFFER(4); // expect: leak
    MUST(clRetainMemObject(buffer));
    DONE(buffer);
}

SCENES(marker_holds_nothing_back, barrier_for_something_else, kernels, kernels_that_only_write,
       sub_buffer_and_parent, flush_too_early, polling_a_marker, lifetimes)
