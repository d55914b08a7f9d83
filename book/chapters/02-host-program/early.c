// Releases a buffer as soon as it is an argument, as if the kernel now held it.
#include "squares.h"

int main(void)
{
    const struct example cl = example_open();
    cl_kernel square = example_kernel(&cl, square_source, "square", NULL);
    cl_mem memory = example_buffer(&cl, CL_MEM_READ_WRITE, BYTES, numbers);
    const size_t items = COUNT;
    MUST(clSetKernelArg(square, 0, sizeof memory, &memory));
    MUST(clReleaseMemObject(memory)); // expect: argument-released
    clEnqueueNDRangeKernel(cl.queue, square, 1, NULL, &items, NULL, 0, NULL, NULL);
    MUST(clFinish(cl.queue));
    MUST(clReleaseKernel(square));
    example_close(&cl);
    return 0;
}
