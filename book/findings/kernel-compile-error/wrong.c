// Builds a kernel.

#include "example.h"

int main(void)
{
    const struct example cl = example_open();
    // [show]
    const char *const source = "kernel void f(float *x) {}"; // expect: kernel-compile-error
    MUST(clReleaseKernel(example_kernel(&cl, source, "f", NULL)));
    // [/show]
    example_close(&cl);
    return 0;
}
