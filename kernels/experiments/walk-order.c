// The same pixels dealt to work-items in four ways. A CPU and a GPU rank them differently.
#include "experiment.h"

enum { SHARE = 32 }; // as in the build options

static const struct {
    const char *kernel, *label;
    int dimensions;
} walks[] = {
    {"blocks", "32 each, in a block", 1},
    {"interleaved", "32 each, interleaved", 1},
    {"along_rows", "dimension 0 along a row", 2},
    {"down_columns", "dimension 0 down a column", 2},
};

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "Halving a picture, by who takes which pixel",
        .y = "Bytes read and written",
        .unit = "B/s",
    });
    const size_t side = experiment_size(32, 1920, 8064);
    const size_t group = experiment_size(32, 128, 128);
    const size_t n = side * side;
    experiment_note("%zu x %zu floats, groups of %zu", side, side, group);
    cl_mem in = experiment_floats(n);
    cl_mem out = experiment_floats(n);

    for (size_t i = 0; i < sizeof walks / sizeof *walks; i++) {
        cl_kernel kernel = EXAMPLE_KERNEL(&cl, walks[i].kernel, "-DSHARE=32");
        MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
        MUST(clSetKernelArg(kernel, 1, sizeof out, &out));
        const struct launch line = {kernel, {n / SHARE}, {group}};
        const struct launch square = {kernel, {side, side}, {group, 1}};
        measure_kernel(
            (struct point){.category = walks[i].label, .work = 2.0 * sizeof(float) * (double)n},
            walks[i].dimensions == 1 ? line : square);
        MUST(clReleaseKernel(kernel));
    }

    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    experiment_close();
    return 0;
}
