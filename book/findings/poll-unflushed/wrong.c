#include "example.h"

int main(void)
{
    struct example cl = example_open();
    const cl_event_info progress = CL_EVENT_COMMAND_EXECUTION_STATUS;
    // [show]
    cl_event done;
    MUST(clEnqueueMarkerWithWaitList(cl.queue, 0, NULL, &done));
    for (cl_int status = CL_QUEUED; status > CL_COMPLETE;)
        MUST(clGetEventInfo(done, progress, sizeof status, &status, // expect: poll-unflushed
                            NULL));
    MUST(clWaitForEvents(1, &done));
    // [/show]
    MUST(clReleaseEvent(done));
    example_close(&cl);
}
