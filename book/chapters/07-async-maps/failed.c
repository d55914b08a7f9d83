// What a poll and a wait say of an event that has ended badly.
#include "cl_names.h"
#include "count.h"

int main(void)
{
    const struct example cl = example_open();
    cl_int error;
    // [fail]
    cl_event event = clCreateUserEvent(cl.context, &error);
    MUST(error);
    printf("before: %d\n", status_of(event));
    MUST(clSetUserEventStatus(event, CL_OUT_OF_RESOURCES));
    printf("after:  %d\n", status_of(event));
    error = clWaitForEvents(1, &event); // expect: api-error
    printf("wait:   %s\n", cl_error_name(error));
    // [/fail]
    MUST(clReleaseEvent(event));
    example_close(&cl);
    return 0;
}
