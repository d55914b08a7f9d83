// Calls a buffer write-only because it holds the result, though the kernel reads it too.
#include "squares.h"

int main(void)
{
    const struct example cl = example_open();
    cl_kernel square = EXAMPLE_KERNEL(&cl, "square", NULL);
    cl_mem memory = example_buffer(&cl, CL_MEM_WRITE_ONLY, BYTES, numbers);
    MUST(clSetKernelArg(square, 0, sizeof memory, &memory));
    MUST(clEnqueueNDRangeKernel(cl.queue, square, 1, NULL, &(size_t){COUNT}, NULL, 0, NULL, NULL));
    print_buffer(cl.queue, memory);
    MUST(clReleaseMemObject(memory));
    MUST(clReleaseKernel(square));
    example_close(&cl);
    return 0;
}
