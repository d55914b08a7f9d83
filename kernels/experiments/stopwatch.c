// One launch timed in three ways, of which one measures nothing.
#include "experiment.h"

enum { GROUP = 256 };

struct job {
    cl_command_queue queue;
    cl_kernel kernel;
    size_t items;
};

static void enqueue(void *data)
{
    const struct job *const job = data;
    const size_t group = GROUP;
    MUST(clEnqueueNDRangeKernel(job->queue, job->kernel, 1, NULL, &job->items, &group, 0, NULL,
                                NULL));
}

static double time_enqueue_alone(void *data)
{
    const struct job *const job = data;
    const double start = host_seconds();
    enqueue(data);
    const double seconds = host_seconds() - start;
    MUST(clFinish(job->queue));
    return seconds;
}

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "One launch, by three clocks",
        .x = "Size of the picture",
        .x_unit = "B",
        .y = "Time",
        .unit = "s",
    });
    const size_t most = experiment_size(GROUP, 1 << 24, 1 << 28);
    cl_kernel kernel = EXAMPLE_KERNEL(&cl, "invert", NULL);
    cl_mem pixels = experiment_floats(most);
    MUST(clSetKernelArg(kernel, 0, sizeof pixels, &pixels));

    for (size_t items = GROUP; items <= most; items *= 16) {
        struct job job = {cl.queue, kernel, items};
        struct point point = {.x = (double)(items * sizeof(float)), .work = 1, .data = &job};
        point.series = "host's clock, no wait";
        measure_seconds(point, time_enqueue_alone);
        point.series = "host's clock, with clFinish";
        measure_host(point, enqueue);
        point.series = "the event";
        measure_kernel(point, (struct launch){kernel, {items}, {GROUP}});
    }

    MUST(clReleaseMemObject(pixels));
    MUST(clReleaseKernel(kernel));
    experiment_close();
    return 0;
}
