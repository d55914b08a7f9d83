#include "example.h"

int main(void)
{
    struct example cl = example_open();
    cl_command_queue second = clCreateCommandQueueWithProperties(cl.context, cl.device, NULL, NULL);
    // [show]
    cl_event go = clCreateUserEvent(cl.context, NULL);
    MUST(clEnqueueMarkerWithWaitList(second, 1, &go, NULL));
    MUST(clSetUserEventStatus(go, CL_COMPLETE));
    MUST(clFinish(second));
    // [/show]
    MUST(clReleaseEvent(go));
    MUST(clReleaseCommandQueue(second));
    example_close(&cl);
}
