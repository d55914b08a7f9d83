#include "example.h"

int main(void)
{
    struct example cl = example_open();
    cl_command_queue first = cl.queue;
    cl_command_queue second = clCreateCommandQueueWithProperties(cl.context, cl.device, NULL, NULL);
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof(int), NULL);
    int value = 42, result;
    // [show]
    cl_event sent;
    MUST(clEnqueueWriteBuffer(first, buffer, CL_FALSE, 0, 4, &value, 0, NULL, &sent));
    MUST(clFlush(first));
    MUST(clEnqueueReadBuffer(second, buffer, CL_TRUE, 0, 4, &result, 0, // expect: command-race
                             NULL, NULL));
    // [/show]
    MUST(clReleaseEvent(sent));
    MUST(clReleaseMemObject(buffer));
    MUST(clReleaseCommandQueue(second));
    example_close(&cl);
}
