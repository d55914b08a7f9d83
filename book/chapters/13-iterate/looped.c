// Takes every step in one launch. The argument is the size of a work-group.
#include <stdlib.h>

#include "ring.h"

enum { DECIMAL = 10 };

int main(int argc, char **argv)
{
    const size_t global = CELLS, local = argc > 1 ? strtoul(argv[1], NULL, DECIMAL) : CELLS / 2;
    const cl_int steps = STEPS;
    const struct example example = example_open();
    cl_kernel kernel = EXAMPLE_KERNEL(&example, "spread", NULL);
    cl_mem ring = new_ring(&example);
    MUST(clSetKernelArg(kernel, 0, sizeof ring, &ring));
    MUST(clSetKernelArg(kernel, 1, sizeof steps, &steps));
    MUST(clEnqueueNDRangeKernel(example.queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    print_ring(&example, ring);
    MUST(clReleaseMemObject(ring));
    MUST(clReleaseKernel(kernel));
    example_close(&example);
    return 0;
}
