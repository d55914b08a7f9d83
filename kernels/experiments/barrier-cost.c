// What a barrier costs one work-group, by its flags and by the memory that values pass through.
#include <stdio.h>

#include "experiment.h"

enum { GROUP = 256, OPTIONS_BYTES = 128 };

static const struct {
    const char *name, *options;
} WAYS[] = {
    {"no barrier", ""},
    {"local flag, no swap", "-DFLAGS=CLK_LOCAL_MEM_FENCE"},
    {"global flag, no swap", "-DFLAGS=CLK_GLOBAL_MEM_FENCE"},
    {"local swap, local flag", "-DCELLS=near -DFLAGS=CLK_LOCAL_MEM_FENCE"},
    {"local swap, both flags", "-DCELLS=near -DFLAGS=CLK_LOCAL_MEM_FENCE|CLK_GLOBAL_MEM_FENCE"},
    {"global swap, global flag", "-DCELLS=far -DFLAGS=CLK_GLOBAL_MEM_FENCE"},
};

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "A loop with a barrier in each round", .y = "Time of one round", .unit = "s"});
    const cl_uint count = experiment_size(3, 10000, 10000);
    experiment_note("one group of %d, %u rounds", GROUP, count);
    cl_mem far = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof(cl_uint[2][GROUP]), NULL);
    cl_mem out = example_buffer(&cl, CL_MEM_WRITE_ONLY, sizeof(cl_uint[GROUP]), NULL);

    for (size_t way = 0; way < sizeof WAYS / sizeof *WAYS; way++) {
        char options[OPTIONS_BYTES];
        snprintf(options, sizeof options, "-DGROUP=%d %s", GROUP, WAYS[way].options);
        cl_kernel kernel = EXAMPLE_KERNEL(&cl, "rounds", options);
        MUST(clSetKernelArg(kernel, 0, sizeof far, &far));
        MUST(clSetKernelArg(kernel, 1, sizeof out, &out));
        MUST(clSetKernelArg(kernel, 2, sizeof count, &count));
        measure_kernel((struct point){.category = WAYS[way].name, .work = count},
                       (struct launch){kernel, {GROUP}, {GROUP}});
        MUST(clReleaseKernel(kernel));
    }

    MUST(clReleaseMemObject(far));
    MUST(clReleaseMemObject(out));
    experiment_close();
    return 0;
}
