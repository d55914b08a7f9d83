// What the local size is worth, and what a driver makes of a null one.
#include <stdio.h>

#include "experiment.h"

enum { LARGEST_GROUP = 256 };

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "Negating an array, by its local size",
        .y = "Bytes read and written",
        .unit = "B/s",
    });
    const size_t n = experiment_size(256, 1 << 22, 1 << 24);
    const size_t prime = experiment_size(251, n - 3, n - 3);
    experiment_note("%zu floats; the prime is %zu", n, prime);
    cl_kernel kernel = EXAMPLE_KERNEL(&cl, "negate", NULL);
    cl_mem in = experiment_floats(n);
    cl_mem out = experiment_floats(n);
    MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
    MUST(clSetKernelArg(kernel, 1, sizeof out, &out));

    const double bytes = 2.0 * sizeof(float) * (double)n;
    for (size_t group = 1; group <= LARGEST_GROUP; group *= 4) {
        char name[32];
        snprintf(name, sizeof name, "groups of %zu", group);
        measure_kernel((struct point){.category = name, .work = bytes},
                       (struct launch){kernel, {n}, {group}});
    }
    measure_kernel((struct point){.category = "null, a power of two", .work = bytes},
                   (struct launch){.kernel = kernel, .global = {n}});
    measure_kernel((struct point){.category = "null, a prime", .work = bytes},
                   (struct launch){.kernel = kernel, .global = {prime}});

    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseKernel(kernel));
    experiment_close();
    return 0;
}
