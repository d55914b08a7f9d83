// When it pays to send work to the device, counting the trip there and back.
#include <stdlib.h>

#include "experiment.h"

enum { GROUP = 64, VECTOR = 8 };

struct job {
    cl_command_queue queue;
    struct launch launch;
    cl_mem buffer;
    float *values;
    size_t n;
    int steps;
};

// The kernel's arithmetic, also eight at a time, on one core.
static void compute_here(void *data)
{
    const struct job *const job = data;
    for (float *x = job->values; x < job->values + job->n; x += VECTOR)
        for (int step = 0; step < job->steps; step++)
            for (int i = 0; i < VECTOR; i++)
                x[i] = 3.5F * x[i] * (1 - x[i]);
}

static void compute_there(void *data)
{
    const struct job *const job = data;
    const size_t bytes = job->n * sizeof(float);
    MUST(clEnqueueWriteBuffer(job->queue, job->buffer, CL_TRUE, 0, bytes, job->values, 0, NULL,
                              NULL));
    MUST(clEnqueueNDRangeKernel(job->queue, job->launch.kernel, 1, NULL, job->launch.global,
                                job->launch.local, 0, NULL, NULL));
    MUST(clEnqueueReadBuffer(job->queue, job->buffer, CL_TRUE, 0, bytes, job->values, 0, NULL,
                             NULL));
}

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "The same work on the host and on the device",
        .x = "Steps for each value",
        .y = "Time",
        .unit = "s",
    });
    const size_t n = experiment_size((size_t)GROUP * VECTOR, 1 << 21, 1 << 21);
    const int most_steps = (int)experiment_size(1, 64, 64);
    experiment_note("%zu floats", n);
    cl_kernel kernel = EXAMPLE_KERNEL(&cl, "logistic", NULL);
    struct job job = {.queue = cl.queue, .launch = {kernel, {n / VECTOR}, {GROUP}}, .n = n};
    job.buffer = experiment_floats(n);
    job.values = calloc(n, sizeof(float));
    MUST(job.values ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
    MUST(clSetKernelArg(kernel, 0, sizeof job.buffer, &job.buffer));

    for (job.steps = 1; job.steps <= most_steps; job.steps *= 4) {
        MUST(clSetKernelArg(kernel, 1, sizeof job.steps, &job.steps));
        struct point point = {.x = job.steps, .work = 1, .data = &job};
        point.series = "a loop on the host";
        measure_host(point, compute_here);
        point.series = "write, kernel, read";
        measure_host(point, compute_there);
        point.series = "the kernel alone";
        measure_kernel(point, job.launch);
    }

    free(job.values);
    MUST(clReleaseMemObject(job.buffer));
    MUST(clReleaseKernel(kernel));
    experiment_close();
    return 0;
}
