// Asks for a command's timestamp without waiting for the command.
#include <stdlib.h>

#include "example.h"

enum { BYTES = 1 << 20 };

int main(void)
{
    setenv("FENCELINE_LAB", "1", 1); // as in a lab, where a quick device cannot excuse it
    const struct example cl = example_open();
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, BYTES, NULL);
    cl_event filled;
    MUST(clEnqueueFillBuffer(cl.queue, buffer, &(cl_int){0}, sizeof(cl_int), 0, BYTES, 0, NULL,
                             &filled));
    const cl_profiling_info end = CL_PROFILING_COMMAND_END;
    cl_ulong time;
    MUST(clGetEventProfilingInfo(filled, end, sizeof time, &time, NULL)); // expect: api-error
    MUST(clFinish(cl.queue));
    MUST(clReleaseEvent(filled));
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
    return 0;
}
