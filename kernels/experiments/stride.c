// What it costs when neighbouring work-items read floats that lie apart.
#include "experiment.h"

enum { GROUP = 256, WIDEST_STRIDE = 32 };

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "Reading with a stride",
        .x = "Floats from one lane's address to the next",
        .y = "Useful bytes",
        .unit = "B/s",
    });
    const size_t n = experiment_size(GROUP, 1 << 20, 1 << 23);
    experiment_note("%zu work-items, each of which copies one float", n);
    cl_kernel kernel = EXAMPLE_KERNEL(&cl, "sample", NULL);
    cl_mem in = experiment_floats(n * WIDEST_STRIDE);
    cl_mem out = experiment_floats(n);
    MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
    MUST(clSetKernelArg(kernel, 1, sizeof out, &out));

    for (cl_uint stride = 1; stride <= WIDEST_STRIDE; stride *= 2) {
        MUST(clSetKernelArg(kernel, 2, sizeof stride, &stride));
        measure_kernel((struct point){.x = stride, .work = 2.0 * sizeof(float) * (double)n},
                       (struct launch){kernel, {n}, {GROUP}});
    }

    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseKernel(kernel));
    experiment_close();
    return 0;
}
