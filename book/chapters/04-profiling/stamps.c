// Times one command, a fill, by its event.
#include <stdio.h>

#include "example.h"

enum { BYTES = 1 << 20 };

// [stamp]
static cl_ulong stamp(cl_event event, cl_profiling_info which)
{
    cl_ulong time;
    MUST(clGetEventProfilingInfo(event, which, sizeof time, &time, NULL));
    return time;
}
// [/stamp]

int main(void)
{
    const struct example cl = example_open();
    cl_command_queue queue = cl.queue;
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, BYTES, NULL);
    const cl_int zero = 0;
    // [time]
    cl_event filled;
    MUST(clEnqueueFillBuffer(queue, buffer, &zero, sizeof zero, 0, BYTES, 0,
                             NULL,      // no events to wait for
                             &filled)); // this command's event
    MUST(clWaitForEvents(1, &filled));
    const cl_ulong began = stamp(filled, CL_PROFILING_COMMAND_START);
    const cl_ulong ended = stamp(filled, CL_PROFILING_COMMAND_END);
    MUST(clReleaseEvent(filled));
    printf("the fill took %.3f ms\n", (double)(ended - began) / 1e6);
    // [/time]
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
    return 0;
}
