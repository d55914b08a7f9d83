// What it costs to append to a list through an atomic counter, by how many values are kept.
#include <stdlib.h>

#include "experiment.h"

enum { GROUP = 256, PERCENT = 100 };

struct counter {
    cl_command_queue queue;
    cl_mem length;
};

static void clear(void *data)
{
    const struct counter *const counter = data;
    const cl_uint zero = 0;
    MUST(clEnqueueFillBuffer(counter->queue, counter->length, &zero, sizeof zero, 0, sizeof zero, 0,
                             NULL, NULL));
}

// A buffer of numbers from 0 to 99, the same on every run.
static cl_mem percentages(const struct example *cl, size_t n)
{
    cl_uint *const values = malloc(n * sizeof *values);
    if (!values)
        abort();
    cl_ulong state = 1;
    for (size_t i = 0; i < n; i++) {
        state = state * 6364136223846793005U + 1; // Knuth's multiplier
        values[i] = (state >> 32) % PERCENT;
    }
    cl_mem buffer = example_buffer(cl, CL_MEM_READ_ONLY, n * sizeof *values, values);
    free(values);
    return buffer;
}

int main(void)
{
    static const struct {
        const char *kernel, *label;
    } ways[] = {{"each_item", "an atomic for each value"}, {"each_group", "one for each group"}};
    static const cl_uint limits[] = {1, 3, 10, 30, PERCENT};
    const struct example cl = experiment_open((struct experiment){
        .title = "Filtering in no particular order",
        .x = "Values kept, per cent",
        .y = "Time",
        .unit = "s",
    });
    const size_t n = experiment_size(GROUP, 1 << 20, 1 << 25);
    experiment_note("%zu values, in groups of %d", n, GROUP);
    cl_mem values = percentages(&cl, n);
    cl_mem list = example_buffer(&cl, CL_MEM_WRITE_ONLY, n * sizeof(cl_uint), NULL);
    struct counter counter = {cl.queue,
                              example_buffer(&cl, CL_MEM_READ_WRITE, sizeof(cl_uint), NULL)};

    for (size_t way = 0; way < sizeof ways / sizeof *ways; way++) {
        cl_kernel kernel = EXAMPLE_KERNEL(&cl, ways[way].kernel, NULL);
        MUST(clSetKernelArg(kernel, 0, sizeof values, &values));
        MUST(clSetKernelArg(kernel, 2, sizeof list, &list));
        MUST(clSetKernelArg(kernel, 3, sizeof counter.length, &counter.length));
        for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
            MUST(clSetKernelArg(kernel, 1, sizeof limits[i], &limits[i]));
            const struct point point = {
                .series = ways[way].label, .x = limits[i], .prepare = clear, .data = &counter};
            measure_kernel(point, (struct launch){kernel, {n}, {GROUP}});
        }
        MUST(clReleaseKernel(kernel));
    }

    MUST(clReleaseMemObject(counter.length));
    MUST(clReleaseMemObject(list));
    MUST(clReleaseMemObject(values));
    experiment_close();
    return 0;
}
