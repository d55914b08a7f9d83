// What a time step costs, by what the host does between one launch and the next.
#include <stdlib.h>

#include "experiment.h"

enum { GROUP = 64, FEWEST_CELLS = 1 << 8 };

enum habit { ENQUEUE, WAIT, ROUND_TRIP, HABIT_COUNT };

struct job {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem rings[2];
    float *host;
    size_t cells, steps;
    enum habit habit;
};

static void take_steps(void *data)
{
    const struct job *const job = data;
    const size_t local = GROUP, bytes = job->cells * sizeof(float);
    for (size_t step = 0; step < job->steps; step++) {
        cl_mem from = job->rings[step % 2], to = job->rings[1 - step % 2];
        MUST(clSetKernelArg(job->kernel, 0, sizeof from, &from));
        MUST(clSetKernelArg(job->kernel, 1, sizeof to, &to));
        MUST(clEnqueueNDRangeKernel(job->queue, job->kernel, 1, NULL, &job->cells, &local, 0, NULL,
                                    NULL));
        if (job->habit == WAIT)
            MUST(clFinish(job->queue));
        if (job->habit == ROUND_TRIP) {
            MUST(clEnqueueReadBuffer(job->queue, to, CL_TRUE, 0, bytes, job->host, 0, NULL, NULL));
            MUST(clEnqueueWriteBuffer(job->queue, to, CL_TRUE, 0, bytes, job->host, 0, NULL, NULL));
        }
    }
}

int main(void)
{
    static const char *const names[HABIT_COUNT] = {"only enqueue", "wait for each step",
                                                   "read and write back each step"};
    const struct example cl = experiment_open((struct experiment){
        .title = "One time step, by what the host does after it",
        .x = "Cells",
        .y = "Time for a step",
        .unit = "s",
    });
    const size_t most = experiment_size(FEWEST_CELLS, 1 << 20, 1 << 20);
    struct job job = {
        .queue = cl.queue,
        .kernel = EXAMPLE_KERNEL(&cl, "spread", NULL),
        .host = calloc(most, sizeof(float)),
        .steps = experiment_size(2, 50, 50),
    };
    MUST(job.host ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
    experiment_note("%zu steps in a run", job.steps);
    for (int i = 0; i < 2; i++)
        job.rings[i] = example_buffer(&cl, CL_MEM_READ_WRITE, most * sizeof(float), job.host);

    for (job.cells = FEWEST_CELLS; job.cells <= most; job.cells *= 8)
        for (job.habit = ENQUEUE; job.habit < HABIT_COUNT; job.habit++) {
            const struct point point = {
                .series = names[job.habit], .x = job.cells, .work = job.steps, .data = &job};
            measure_host(point, take_steps);
        }

    for (int i = 0; i < 2; i++)
        MUST(clReleaseMemObject(job.rings[i]));
    MUST(clReleaseKernel(job.kernel));
    free(job.host);
    experiment_close();
    return 0;
}
