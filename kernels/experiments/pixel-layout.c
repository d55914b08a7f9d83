// An array of structs, read whole or for one field, against a plane that holds only that field.
#include "experiment.h"

enum { GROUP = 256, CHANNELS = 4 };

static const struct {
    const char *kernel, *label;
} readers[] = {
    {"all_by_field", "four channels, four loads"},
    {"all_by_vector", "four channels, one load"},
    {"one_from_structs", "one channel, from structs"},
    {"one_from_plane", "one channel, from a plane"},
};

int main(void)
{
    const struct example cl = experiment_open(
        (struct experiment){.title = "Reading pixels of four floats", .y = "Time", .unit = "s"});
    const size_t n = experiment_size(GROUP, 1 << 22, 1 << 25);
    experiment_note("%zu pixels", n);
    cl_mem in = experiment_floats(CHANNELS * n);
    cl_mem out = experiment_floats(n);

    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
        cl_kernel kernel = EXAMPLE_KERNEL(&cl, readers[i].kernel, NULL);
        MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
        MUST(clSetKernelArg(kernel, 1, sizeof out, &out));
        measure_kernel((struct point){.category = readers[i].label, .work = 1},
                       (struct launch){kernel, {n}, {GROUP}});
        MUST(clReleaseKernel(kernel));
    }

    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    experiment_close();
    return 0;
}
