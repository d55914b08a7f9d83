// What `fenceline doctor` runs on each device: the least program that builds and launches a kernel.
#include "example.h"

int main(void)
{
    const struct example cl = example_open();
    cl_kernel kernel =
        example_kernel(&cl, "kernel void twice(global int *x) { x[0] *= 2; }", "twice", NULL);
    int value = 21;
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof value, &value);
    const size_t items = 1;
    MUST(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    MUST(clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
    MUST(clEnqueueReadBuffer(cl.queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
    MUST(clReleaseMemObject(buffer));
    MUST(clReleaseKernel(kernel));
    example_close(&cl);
    return value != 42;
}
