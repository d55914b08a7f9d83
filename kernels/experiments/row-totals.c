// What a tile in local memory gains when each work-item walks a row, and what padding it gains.
#include "experiment.h"

enum { DAYS = 32 }; // as in the kernels

int main(void)
{
    static const struct {
        const char *kernel, *options, *label;
    } ways[] = {
        {"direct", "-DPADDING=0", "no tile"},
        {"tiled", "-DPADDING=0", "tile"},
        {"tiled", "-DPADDING=1", "padded tile"},
    };
    const struct example cl = experiment_open((struct experiment){
        .title = "Running totals along rows",
        .y = "Time",
        .unit = "s",
    });
    const size_t rows = experiment_size(DAYS, 1 << 17, 1 << 20);
    const size_t bytes = rows * DAYS * sizeof(cl_int);
    experiment_note("%zu rows of %d ints", rows, DAYS);
    cl_mem rain = example_buffer(&cl, CL_MEM_READ_ONLY, bytes, NULL);
    cl_mem totals = example_buffer(&cl, CL_MEM_WRITE_ONLY, bytes, NULL);
    const cl_int one = 1;
    MUST(clEnqueueFillBuffer(cl.queue, rain, &one, sizeof one, 0, bytes, 0, NULL, NULL));

    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        cl_kernel kernel = EXAMPLE_KERNEL(&cl, ways[i].kernel, ways[i].options);
        MUST(clSetKernelArg(kernel, 0, sizeof rain, &rain));
        MUST(clSetKernelArg(kernel, 1, sizeof totals, &totals));
        measure_kernel((struct point){.category = ways[i].label},
                       (struct launch){kernel, {rows}, {DAYS}});
        MUST(clReleaseKernel(kernel));
    }

    MUST(clReleaseMemObject(rain));
    MUST(clReleaseMemObject(totals));
    experiment_close();
    return 0;
}
