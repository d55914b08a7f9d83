// The roofline: memory limits a kernel until it does enough arithmetic for each byte.
#include "experiment.h"

enum { GROUP = 64, VECTOR = 8 };

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "More and more arithmetic on the same bytes",
        .x = "Operations for each byte",
        .y = "Arithmetic done",
        .unit = "FLOP/s",
    });
    const size_t n = experiment_size((size_t)GROUP * VECTOR, 1 << 24, 1 << 26);
    const int most_rounds = (int)experiment_size(2, 64, 1024);
    experiment_note("%zu floats", n);
    cl_kernel kernel = EXAMPLE_KERNEL(&cl, "churn", NULL);
    cl_mem values = experiment_floats(n);
    MUST(clSetKernelArg(kernel, 0, sizeof values, &values));

    for (int rounds = 1; rounds <= most_rounds; rounds *= 2) {
        const double operations = 2.0 * rounds;
        MUST(clSetKernelArg(kernel, 1, sizeof rounds, &rounds));
        measure_kernel(
            (struct point){.x = operations / (2 * sizeof(float)), .work = operations * (double)n},
            (struct launch){kernel, {n / VECTOR}, {GROUP}});
    }

    MUST(clReleaseMemObject(values));
    MUST(clReleaseKernel(kernel));
    experiment_close();
    return 0;
}
