#include "example.h"

int main(void)
{
    struct example cl = example_open();
    // [show]
    cl_event done;
    MUST(clEnqueueMarkerWithWaitList(cl.queue, 0, NULL, &done)); // expect: leak
    MUST(clWaitForEvents(1, &done));
    // [/show]
    example_close(&cl);
}
