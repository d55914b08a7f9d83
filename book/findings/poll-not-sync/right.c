#include <stdio.h>

#include "example.h"

int main(void)
{
    struct example cl = example_open();
    int value = 42, result = 0;
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof value, &value);
    cl_event read;
    MUST(
        clEnqueueReadBuffer(cl.queue, buffer, CL_FALSE, 0, sizeof result, &result, 0, NULL, &read));
    // [show]
    MUST(clFlush(cl.queue));
    for (cl_int status = CL_QUEUED; status > CL_COMPLETE;)
        MUST(clGetEventInfo(read, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    MUST(clWaitForEvents(1, &read));
    printf("%d\n", result);
    // [/show]
    MUST(clReleaseEvent(read));
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
}
