#include "example.h"

int main(void)
{
    struct example cl = example_open();
    cl_command_queue second = clCreateCommandQueueWithProperties(cl.context, cl.device, NULL, NULL);
    // [show]
    cl_event go = clCreateUserEvent(cl.context, NULL); // expect: command-pending
    MUST(clEnqueueMarkerWithWaitList(second, 1, &go, NULL));
    // [/show]
    MUST(clReleaseEvent(go));
    MUST(clReleaseCommandQueue(second));
    example_close(&cl);
}
