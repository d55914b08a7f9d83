// A buffer holds an address of the host's, and a kernel follows it. On a CPU that works.
#include "example.h"

int main(void)
{
    const struct example cl = example_open();
    const char *const source = "kernel void peek(global ulong *link) {\n"
                               "    link[0] = *(global ulong *)link[0]; }"; // expect: out-of-bounds
    cl_kernel peek = example_kernel(&cl, source, "peek", NULL);
    const cl_ulong secret = 7;
    const cl_ulong *const address = &secret;
    cl_mem link = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof address, &address);
    MUST(clSetKernelArg(peek, 0, sizeof link, &link));
    MUST(clEnqueueNDRangeKernel(cl.queue, peek, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL));
    MUST(clReleaseMemObject(link));
    MUST(clReleaseKernel(peek));
    example_close(&cl);
    return 0;
}
