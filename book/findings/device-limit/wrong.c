#include <stdlib.h>

#include "example.h"

int main(void)
{
    setenv("FENCELINE_LAB", "1", 1); // the limits that a lab is graded with
    struct example cl = example_open();
    cl_kernel idle = example_kernel(&cl, "kernel void idle(int unused) {}", "idle", NULL);
    MUST(clSetKernelArg(idle, 0, sizeof(int), &(int){0}));
    // [show]
    const size_t group = 1024;
    MUST(clEnqueueNDRangeKernel(cl.queue, idle, 1, NULL, &group, &group, 0, // expect: device-limit
                                NULL, NULL));
    // [/show]
    MUST(clReleaseKernel(idle));
    example_close(&cl);
}
