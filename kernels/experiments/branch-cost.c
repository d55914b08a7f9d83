// What a branch costs, by whether the work-items of a wave agree on it.
#include "experiment.h"

enum { GROUP = 256, SPARE = 100 };

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "The same work behind different branches", .y = "Time", .unit = "s"});
    const size_t items = experiment_size(GROUP, 1 << 16, 1 << 24);
    experiment_note("%zu work-items in groups of %d", items, GROUP);
    cl_mem out = example_buffer(&cl, CL_MEM_WRITE_ONLY, items * sizeof(cl_uint), NULL);
    const struct {
        const char *name, *kernel;
        cl_uint argument;
    } ways[] = {
        {"no branch", "straight", 0},
        {"a bounds test", "guarded", items - SPARE},
        {"two arms, in runs of 64", "split", 64},
        {"two arms, alternating", "split", 1},
    };

    for (size_t way = 0; way < sizeof ways / sizeof *ways; way++) {
        cl_kernel kernel = EXAMPLE_KERNEL(&cl, ways[way].kernel, NULL);
        MUST(clSetKernelArg(kernel, 0, sizeof out, &out));
        MUST(clSetKernelArg(kernel, 1, sizeof(cl_uint), &ways[way].argument));
        measure_kernel((struct point){.category = ways[way].name, .work = 1},
                       (struct launch){kernel, {items}, {GROUP}});
        MUST(clReleaseKernel(kernel));
    }

    MUST(clReleaseMemObject(out));
    experiment_close();
    return 0;
}
