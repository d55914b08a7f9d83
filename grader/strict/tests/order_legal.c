// Unusual ways to order commands, flush queues and release objects that the specification allows.
#include "scene.h"

static void two_reads(void)
{
    char result[4];
    cl_kernel copy = COPIER();
    cl_mem shared = BUFFER(4), left = BUFFER(4), right = BUFFER(4);
    ARGUMENTS(copy, shared, left);
    LAUNCH(queue, copy, NO_EVENTS);
    ARGUMENTS(copy, shared, right);
    LAUNCH(other, copy, NO_EVENTS);
    FETCH(unordered, shared, 4, result, NO_EVENTS);
    DONE(shared, left, right);
    MUST(clReleaseKernel(copy));
}

static void transitive_events(void)
{
    cl_event first, second, third;
    cl_mem buffer = BUFFER(4), spare = BUFFER(4);
    FILL(unordered, buffer, 0, 4, GIVES(first));
    FILL(unordered, spare, 0, 4, BETWEEN(first, second));
    FILL(other, spare, 0, 4, AFTER(second));
    MUST(clEnqueueMarkerWithWaitList(other, GIVES(third)));
    FILL(queue, buffer, 0, 4, AFTER(third));
    DONE(buffer, spare); // flushes after the enqueues, but before the wait
    DONE_EVENTS(first, second, third);
}

static void barriers_and_marker_events(void)
{
    cl_event all;
    cl_mem buffer = BUFFER(4);
    FILL(unordered, buffer, 0, 4, NO_EVENTS);
    MUST(clEnqueueBarrierWithWaitList(unordered, NO_EVENTS));
    FILL(unordered, buffer, 0, 4, NO_EVENTS);
    MUST(clEnqueueMarkerWithWaitList(unordered, GIVES(all)));
    FILL(unordered, buffer, 0, 4, AFTER(all));
    MUST(clFinish(unordered));
    FILL(other, buffer, 0, 4, NO_EVENTS); // the host's wait orders it
    DONE(buffer);
    DONE_EVENTS(all);
}

static void disjoint_bytes(void)
{
    cl_mem buffer = BUFFER(32), source = BUFFER(32);
    FILL(queue, buffer, 24, 3, NO_EVENTS);
    FILL(other, buffer, 27, 5, NO_EVENTS);
    for (size_t column = 0; column < 8; column += 4)
        MUST(clEnqueueCopyBufferRect(unordered, source, buffer, XY(0, 0), XY(column, 0), BOX(4, 3),
                                     8, 0, 8, 0, NO_EVENTS));
    DONE(buffer, source);
}

// Different kernels, each reading and writing, and a transfer, all in one buffer.
static void launches_on_disjoint_bytes(void)
{
    const char *const source = "kernel void even(global int *x) { x[0] += x[2]; }"
                               "kernel void odd(global int *x) { x[1] *= x[2]; }";
    cl_kernel even = example_kernel(&cl, source, "even", NULL);
    cl_kernel odd = example_kernel(&cl, source, "odd", NULL);
    cl_mem buffer = BUFFER(16);
    MUST(clSetKernelArg(even, 0, sizeof buffer, &buffer));
    MUST(clSetKernelArg(odd, 0, sizeof buffer, &buffer));
    LAUNCH(queue, even, NO_EVENTS);
    LAUNCH(other, odd, NO_EVENTS);
    FILL(unordered, buffer, 12, 4, NO_EVENTS);
    DONE(buffer);
    MUST(clReleaseKernel(even));
    MUST(clReleaseKernel(odd));
}

static void implicit_flushes(void)
{
    char byte;
    cl_event blocked, waited, released, later;
    cl_mem buffer = BUFFER(4), spare = BUFFER(4);
    cl_command_queue brief = clCreateCommandQueueWithProperties(cl.context, cl.device, NULL, NULL);
    FILL(unordered, buffer, 0, 1, GIVES(blocked));
    MUST(clEnqueueReadBuffer(unordered, spare, CL_TRUE, 0, 1, &byte, NO_EVENTS));
    FILL(queue, buffer, 0, 1, AFTER(blocked));
    MUST(clFinish(queue));

    FILL(other, buffer, 0, 1, GIVES(waited));
    FILL(queue, buffer, 0, 1, BETWEEN(waited, later));
    MUST(clWaitForEvents(2, (cl_event[]){later, waited}));

    FILL(brief, buffer, 0, 1, GIVES(released));
    MUST(clReleaseCommandQueue(brief));
    FILL(queue, buffer, 0, 1, AFTER(released));
    MUST(clFinish(queue));
    DONE(buffer, spare);
    DONE_EVENTS(blocked, waited, released, later);
}

static void a_glance_needs_no_flush(void)
{
    cl_int status;
    cl_event marker;
    MUST(clEnqueueMarkerWithWaitList(queue, GIVES(marker)));
    MUST(clGetEventInfo(marker, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    DONE_EVENTS(marker);
}

static void releasing_with_commands_pending(void)
{
    int result = 0;
    cl_event launched;
    cl_program program;
    cl_kernel copy = COPIER();
    cl_mem in = example_buffer(&cl, CL_MEM_WRITE_ONLY, 4, &(int){6}), via = BUFFER(4);
    cl_mem out = BUFFER(4);
    MUST(clGetKernelInfo(copy, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
    MUST(clRetainProgram(program)); // alive only through its kernel
    MUST(clReleaseProgram(program));
    MUST(clEnqueueCopyBuffer(queue, in, via, 0, 0, 4, NO_EVENTS));
    ARGUMENTS(copy, via, out);
    LAUNCH(queue, copy, GIVES(launched));
    MUST(clReleaseEvent(launched));
    MUST(clReleaseKernel(copy));
    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(via));
    GET(out, 0, 4, &result);
    CHECK(result == 6);
    DONE(out);
}

static void host_transfers_ignore_kernel_flags(void)
{
    char byte = 0;
    cl_mem in = example_buffer(&cl, CL_MEM_READ_ONLY, 1, NULL);
    cl_mem out = example_buffer(&cl, CL_MEM_WRITE_ONLY, 1, NULL);
    PUT(in, 0, 1, "a");
    GET(in, 0, 1, &byte);
    PUT(out, 0, 1, &byte);
    GET(out, 0, 1, &byte);
    CHECK(byte == 'a');
    DONE(in, out);
}

SCENES(two_reads, transitive_events, barriers_and_marker_events, disjoint_bytes,
       launches_on_disjoint_bytes, implicit_flushes, a_glance_needs_no_flush,
       releasing_with_commands_pending, host_transfers_ignore_kernel_flags)
