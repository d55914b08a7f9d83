// What it costs for work-groups to signal that they are done, against a second launch.
#include <stdio.h>

#include "experiment.h"

enum { GROUP = 128 };

struct way {
    const char *label, *order;
    int signallers;
    int second_launch;
};

struct job {
    cl_command_queue queue;
    cl_kernel kernel;
    size_t items, repeats;
    const struct way *way;
};

static void repeat(void *data)
{
    const struct job *const job = data;
    const size_t local = GROUP, sizes[] = {job->items, GROUP};
    for (size_t i = 0; i < job->repeats; i++)
        for (int second = 0; second <= job->way->second_launch; second++)
            MUST(clEnqueueNDRangeKernel(job->queue, job->kernel, 1, NULL, &sizes[second], &local, 0,
                                        NULL, NULL));
}

int main(void)
{
    static const struct way ways[] = {
        {"no signal", "relaxed", 0, 0},           {"each group, relaxed", "relaxed", 1, 0},
        {"each group, acq_rel", "acq_rel", 1, 0}, {"each item, acq_rel", "acq_rel", GROUP, 0},
        {"a second launch", "relaxed", 0, 1},
    };
    const struct example cl = experiment_open((struct experiment){
        .title = "A short kernel, by how it signals its end",
        .y = "Time",
        .unit = "s",
    });
    struct job job = {
        .queue = cl.queue,
        .items = GROUP * experiment_size(2, 64, 1024),
        .repeats = experiment_size(1, 50, 50),
    };
    experiment_note("%zu groups of %d", job.items / GROUP, GROUP);
    const cl_uint zero = 0;
    cl_mem cells = example_buffer(&cl, CL_MEM_WRITE_ONLY, job.items * sizeof(cl_uint), NULL);
    cl_mem counter = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof zero, &zero);

    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        char options[80];
        snprintf(options, sizeof options, "-cl-std=CL3.0 -DORDER=memory_order_%s -DSIGNALLERS=%d",
                 ways[i].order, ways[i].signallers);
        job.way = &ways[i];
        job.kernel = EXAMPLE_KERNEL(&cl, "mark", options);
        MUST(clSetKernelArg(job.kernel, 0, sizeof cells, &cells));
        MUST(clSetKernelArg(job.kernel, 1, sizeof counter, &counter));
        measure_host(
            (struct point){.category = ways[i].label, .work = (double)job.repeats, .data = &job},
            repeat);
        MUST(clReleaseKernel(job.kernel));
    }

    MUST(clReleaseMemObject(cells));
    MUST(clReleaseMemObject(counter));
    experiment_close();
    return 0;
}
