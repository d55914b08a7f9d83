// What atomic additions cost in global and in local memory, by how many words they are spread over.
#include <stdio.h>

#include "experiment.h"

enum { GROUP = 256, MOST_WORDS = 4096, OPTIONS_BYTES = 32 };

static void measure(const struct example *cl, const char *name, const char *series)
{
    const size_t groups = experiment_size(2, 32, 2048);
    const cl_uint steps = experiment_size(1, 64, 64), zero = 0;
    const size_t bytes = (MOST_WORDS + groups) * sizeof zero;
    char options[OPTIONS_BYTES];
    snprintf(options, sizeof options, "-DMOST_WORDS=%d", MOST_WORDS);
    cl_kernel kernel = EXAMPLE_KERNEL(cl, name, options);
    cl_mem far = example_buffer(cl, CL_MEM_READ_WRITE, bytes, NULL);
    MUST(clEnqueueFillBuffer(cl->queue, far, &zero, sizeof zero, 0, bytes, 0, NULL, NULL));
    MUST(clSetKernelArg(kernel, 0, sizeof far, &far));
    MUST(clSetKernelArg(kernel, 2, sizeof steps, &steps));
    for (cl_uint words = 1; words <= MOST_WORDS; words *= 4) {
        MUST(clSetKernelArg(kernel, 1, sizeof words, &words));
        measure_kernel(
            (struct point){.series = series, .x = words, .work = (double)groups * GROUP * steps},
            (struct launch){kernel, {groups * GROUP}, {GROUP}});
    }
    MUST(clReleaseMemObject(far));
    MUST(clReleaseKernel(kernel));
}

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "Atomic additions to a few words or to many",
        .x = "Words shared",
        .y = "Additions",
        .unit = "adds/s",
    });
    experiment_note("groups of %d", GROUP);
    measure(&cl, "in_global", "global memory");
    measure(&cl, "in_local", "local memory");
    experiment_close();
    return 0;
}
