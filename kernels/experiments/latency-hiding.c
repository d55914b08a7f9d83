// How many work-items it takes to hide the wait for global memory.
#include "experiment.h"

enum { GROUP = 64, SEED_STEP = 1000003 };

struct start {
    cl_kernel kernel;
    cl_uint seed;
};

// Each run starts somewhere new, or a small launch would find its whole path in the cache.
static void move_start(void *data)
{
    struct start *const start = data;
    start->seed += SEED_STEP;
    MUST(clSetKernelArg(start->kernel, 4, sizeof start->seed, &start->seed));
}

static cl_mem make_cycle(const struct example *cl, size_t cells)
{
    cl_mem next = example_buffer(cl, CL_MEM_READ_WRITE, cells * sizeof(cl_uint), NULL);
    cl_kernel link = EXAMPLE_KERNEL(cl, "link", NULL);
    MUST(clSetKernelArg(link, 0, sizeof next, &next));
    MUST(clEnqueueNDRangeKernel(cl->queue, link, 1, NULL, &cells, NULL, 0, NULL, NULL));
    MUST(clReleaseKernel(link));
    return next;
}

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "Loads that each wait for the last",
        .x = "Work-items",
        .y = "Loads",
        .unit = "loads/s",
    });
    const cl_uint cells = experiment_size(256, 1 << 25, 1 << 26);
    const cl_uint steps = experiment_size(2, 32, 128);
    const size_t most = experiment_size(GROUP, 1 << 14, 1 << 20);
    experiment_note("%u loads each, from %zu MiB", steps, cells * sizeof(cl_uint) >> 20);
    cl_mem next = make_cycle(&cl, cells);
    cl_mem out = example_buffer(&cl, CL_MEM_WRITE_ONLY, most * sizeof(cl_uint), NULL);
    struct start start = {EXAMPLE_KERNEL(&cl, "chase", NULL), 0};
    MUST(clSetKernelArg(start.kernel, 0, sizeof next, &next));
    MUST(clSetKernelArg(start.kernel, 1, sizeof out, &out));
    MUST(clSetKernelArg(start.kernel, 2, sizeof cells, &cells));
    MUST(clSetKernelArg(start.kernel, 3, sizeof steps, &steps));

    for (size_t items = GROUP; items <= most; items *= 4) {
        const struct point point = {
            .x = items, .work = (double)items * steps, .prepare = move_start, .data = &start};
        measure_kernel(point, (struct launch){start.kernel, {items}, {GROUP}});
    }

    MUST(clReleaseMemObject(next));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseKernel(start.kernel));
    experiment_close();
    return 0;
}
