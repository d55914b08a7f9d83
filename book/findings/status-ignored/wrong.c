#include "example.h"

int main(void)
{
    struct example cl = example_open();
    const cl_event_info progress = CL_EVENT_COMMAND_EXECUTION_STATUS;
    cl_event done = clCreateUserEvent(cl.context, NULL);
    MUST(clSetUserEventStatus(done, CL_OUT_OF_RESOURCES));
    // [show]
    cl_int status = CL_QUEUED;
    for (int tries = 0; status != CL_COMPLETE && tries < 5000; tries++)
        MUST(clGetEventInfo(done, progress, sizeof status, &status, // expect: status-ignored
                            NULL));
    // [/show]
    MUST(clReleaseEvent(done));
    example_close(&cl);
}
