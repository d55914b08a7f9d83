#include "example.h"

int main(void)
{
    struct example cl = example_open();
    // [show]
    cl_event done;
    MUST(clEnqueueMarkerWithWaitList(cl.queue, 0, NULL, &done));
    clReleaseEvent(done);
    clWaitForEvents(1, &done); // expect: use-after-release
    // [/show]
    example_close(&cl);
}
