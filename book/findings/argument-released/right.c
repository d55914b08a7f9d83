#include "example.h"

int main(void)
{
    struct example cl = example_open();
    cl_kernel reset =
        example_kernel(&cl, "kernel void reset(global int *x) { *x = 0; }", "reset", NULL);
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof(int), NULL);
    const size_t one = 1;
    // [show]
    MUST(clSetKernelArg(reset, 0, sizeof buffer, &buffer));
    clEnqueueNDRangeKernel(cl.queue, reset, 1, NULL, &one, NULL, 0, NULL, NULL);
    MUST(clReleaseMemObject(buffer));
    // [/show]
    MUST(clReleaseKernel(reset));
    example_close(&cl);
}
