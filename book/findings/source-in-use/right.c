#include "example.h"

int main(void)
{
    struct example cl = example_open();
    int value = 1;
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof value, NULL);
    // [show]
    cl_event sent;
    MUST(clEnqueueWriteBuffer(cl.queue, buffer, CL_FALSE, 0, sizeof value, &value, 0, NULL, &sent));
    MUST(clWaitForEvents(1, &sent));
    value = 2;
    // [/show]
    MUST(clReleaseEvent(sent));
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
}
