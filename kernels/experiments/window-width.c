// How often a value must be reused before local memory beats the caches.
#include <stdio.h>

#include "experiment.h"

enum { GROUP = 256, WIDEST_RADIUS = 64 };

int main(void)
{
    static const char *const kernels[] = {"direct", "tiled"};
    static const char *const labels[] = {"from global memory", "through local memory"};
    const struct example cl = experiment_open((struct experiment){
        .title = "A moving average, by the width of its window",
        .x = "Values in the window",
        .y = "Time",
        .unit = "s",
    });
    const size_t n = experiment_size(GROUP, 1 << 21, 1 << 25);
    const size_t bytes = (n + 2 * WIDEST_RADIUS) * sizeof(float);
    const int widest = experiment_size(1, WIDEST_RADIUS, WIDEST_RADIUS);
    experiment_note("%zu floats, in groups of %d", n, GROUP);
    cl_mem in = example_buffer(&cl, CL_MEM_READ_ONLY, bytes, NULL);
    cl_mem out = example_buffer(&cl, CL_MEM_WRITE_ONLY, bytes, NULL);
    const float one = 1;
    MUST(clEnqueueFillBuffer(cl.queue, in, &one, sizeof one, 0, bytes, 0, NULL, NULL));

    for (int radius = 1; radius <= widest; radius *= 2) {
        char options[64];
        snprintf(options, sizeof options, "-DGROUP=%d -DRADIUS=%d", GROUP, radius);
        for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
            cl_kernel kernel = EXAMPLE_KERNEL(&cl, kernels[i], options);
            MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
            MUST(clSetKernelArg(kernel, 1, sizeof out, &out));
            measure_kernel((struct point){.series = labels[i], .x = 2 * radius + 1},
                           (struct launch){kernel, {n}, {GROUP}});
            MUST(clReleaseKernel(kernel));
        }
    }

    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    experiment_close();
    return 0;
}
