#include "example.h"

int main(void)
{
    struct example cl = example_open();
    cl_kernel reset =
        example_kernel(&cl, "kernel void reset(global int *x) { *x = 0; }", "reset", NULL);
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof(int), NULL);
    MUST(clSetKernelArg(reset, 0, sizeof buffer, &buffer));
    const size_t one = 1;
    // [show]
    int *data = clEnqueueMapBuffer(cl.queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, sizeof(int), 0, NULL,
                                   NULL, NULL);
    *data = 21;
    MUST(clEnqueueNDRangeKernel(cl.queue, reset, 1, NULL, &one, NULL, 0, // expect: mapped-in-use
                                NULL, NULL));
    MUST(clEnqueueUnmapMemObject(cl.queue, buffer, data, 0, NULL, NULL));
    // [/show]
    MUST(clReleaseMemObject(buffer));
    MUST(clReleaseKernel(reset));
    example_close(&cl);
}
