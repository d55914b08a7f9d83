// Reads memory that is on loan to a buffer, with no map.
#include "weather.h"

int main(void)
{
    const struct example cl = example_open();
    cl_int error;

    // [lend]
    cl_int *const degrees = load_readings();
    cl_mem buffer =
        clCreateBuffer(cl.context, CL_MEM_USE_HOST_PTR, BYTES, degrees, &error);
    MUST(error);
    enqueue_conversion(&cl, buffer);
    MUST(clFinish(cl.queue));
    const cl_int last = degrees[READINGS - 1]; // expect: host-ptr-unmapped
    printf("35 C is %d F\n", last);
    // [/lend]

    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
    free(degrees);
    return 0;
}
