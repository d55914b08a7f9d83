// What the shape of a reduction's tree costs.
#include <stdio.h>

#include "experiment.h"

enum { GROUP = 256 };

int main(void)
{
    static const struct {
        const char *kernel, *label;
    } shapes[] = {
        {"alone", "work-item 0 alone"},
        {"spread", "neighbours paired"},
        {"folded", "halves folded"},
    };
    const struct example cl = experiment_open((struct experiment){
        .title = "The highest value in each work-group",
        .y = "Time",
        .unit = "s",
    });
    const size_t n = experiment_size(GROUP, 1 << 21, 1 << 26);
    experiment_note("%zu ints, in groups of %d", n, GROUP);
    cl_mem values = example_buffer(&cl, CL_MEM_READ_ONLY, n * sizeof(cl_int), NULL);
    cl_mem highest = example_buffer(&cl, CL_MEM_WRITE_ONLY, n / GROUP * sizeof(cl_int), NULL);
    const cl_int one = 1;
    MUST(clEnqueueFillBuffer(cl.queue, values, &one, sizeof one, 0, n * sizeof one, 0, NULL, NULL));
    char options[32];
    snprintf(options, sizeof options, "-DGROUP=%d", GROUP);

    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        cl_kernel kernel = EXAMPLE_KERNEL(&cl, shapes[i].kernel, options);
        MUST(clSetKernelArg(kernel, 0, sizeof values, &values));
        MUST(clSetKernelArg(kernel, 1, sizeof highest, &highest));
        measure_kernel((struct point){.category = shapes[i].label},
                       (struct launch){kernel, {n}, {GROUP}});
        MUST(clReleaseKernel(kernel));
    }

    MUST(clReleaseMemObject(values));
    MUST(clReleaseMemObject(highest));
    experiment_close();
    return 0;
}
