// What a time step costs, by how many steps a launch takes on overlapping tiles.
#include <stdio.h>

#include "experiment.h"

enum { GROUP = 256, SHORT_RING = 1 << 12, DEEPEST = 120 };

struct job {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem rings[2];
    cl_uint cells, depth, launches;
};

static void take_steps(void *data)
{
    const struct job *const job = data;
    const size_t local = GROUP, core = GROUP - 2 * job->depth;
    const size_t global = (job->cells + core - 1) / core * local;
    MUST(clSetKernelArg(job->kernel, 2, sizeof job->cells, &job->cells));
    MUST(clSetKernelArg(job->kernel, 3, sizeof job->depth, &job->depth));
    for (cl_uint i = 0; i < job->launches; i++) {
        MUST(clSetKernelArg(job->kernel, 0, sizeof(cl_mem), &job->rings[i % 2]));
        MUST(clSetKernelArg(job->kernel, 1, sizeof(cl_mem), &job->rings[1 - i % 2]));
        MUST(clEnqueueNDRangeKernel(job->queue, job->kernel, 1, NULL, &global, &local, 0, NULL,
                                    NULL));
    }
}

static void measure_ring(struct job job, const char *name)
{
    static const cl_uint depths[] = {1, 2, 4, 8, 16, 32, 64, 96, DEEPEST};
    for (size_t i = 0; i < sizeof depths / sizeof *depths; i++) {
        job.depth = depths[i];
        const double updates = (double)job.cells * job.depth * job.launches;
        measure_host((struct point){.series = name, .x = job.depth, .work = updates, .data = &job},
                     take_steps);
    }
}

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "Useful cell updates, by the steps in a launch",
        .x = "Steps in a launch",
        .y = "Speed",
        .unit = "cells/s",
    });
    const cl_uint few = experiment_size(2, SHORT_RING, SHORT_RING);
    const cl_uint many = experiment_size(4, 1 << 18, 1 << 24);
    experiment_note("rings of %u and %u cells, tiles of %d", few, many, GROUP);
    char options[32];
    snprintf(options, sizeof options, "-DGROUP=%d", GROUP);
    struct job job = {.queue = cl.queue, .kernel = EXAMPLE_KERNEL(&cl, "evolve", options)};
    const size_t bytes = many * sizeof(cl_uint);
    const cl_uint one = 1;
    for (int i = 0; i < 2; i++)
        job.rings[i] = example_buffer(&cl, CL_MEM_READ_WRITE, bytes, NULL);
    MUST(clEnqueueFillBuffer(cl.queue, job.rings[0], &one, sizeof one, 0, bytes, 0, NULL, NULL));

    job.cells = few;
    job.launches = experiment_size(1, 32, 32);
    measure_ring(job, "short ring");
    job.cells = many;
    job.launches = experiment_size(1, 2, 2);
    measure_ring(job, "long ring");

    for (int i = 0; i < 2; i++)
        MUST(clReleaseMemObject(job.rings[i]));
    MUST(clReleaseKernel(job.kernel));
    experiment_close();
    return 0;
}
