// Reads the red of three colours from a packed palette of four, in a wrong way and a right one.
#include <stdio.h>

#include "example.h"

// [palette]
static const float palette[4][3] = {{10, 11, 12}, {20, 21, 22}, {30, 31, 32}, {40, 41, 42}};
// [/palette]

static void print_reds(const struct example *cl, const char *name)
{
    float reds[3];
    cl_kernel kernel = EXAMPLE_KERNEL(cl, name, NULL);
    cl_mem in = example_buffer(cl, CL_MEM_READ_ONLY, sizeof palette, palette);
    cl_mem out = example_buffer(cl, CL_MEM_WRITE_ONLY, sizeof reds, NULL);
    MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
    MUST(clSetKernelArg(kernel, 1, sizeof out, &out));
    MUST(clEnqueueNDRangeKernel(cl->queue, kernel, 1, NULL, &(size_t){3}, NULL, 0, NULL, NULL));
    MUST(clEnqueueReadBuffer(cl->queue, out, CL_TRUE, 0, sizeof reds, reds, 0, NULL, NULL));
    printf("%-10s %g %g %g\n", name, reds[0], reds[1], reds[2]);
    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseKernel(kernel));
}

int main(void)
{
    const struct example cl = example_open();
    print_reds(&cl, "by_pointer");
    print_reds(&cl, "by_vload");
    example_close(&cl);
    return 0;
}
