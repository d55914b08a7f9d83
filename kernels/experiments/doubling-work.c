// What a running maximum costs if every element takes part in every round of doubling.
#include "experiment.h"

enum { GROUP = 256 };

struct job {
    cl_command_queue queue;
    cl_kernel copy, one_round;
    cl_mem arrays[2];
    size_t n;
};

static void launch(const struct job *job, cl_kernel kernel, int from)
{
    const size_t local = GROUP;
    MUST(clSetKernelArg(kernel, 0, sizeof(cl_mem), &job->arrays[from]));
    MUST(clSetKernelArg(kernel, 1, sizeof(cl_mem), &job->arrays[!from]));
    MUST(clEnqueueNDRangeKernel(job->queue, kernel, 1, NULL, &job->n, &local, 0, NULL, NULL));
}

static void copy_twice(void *data)
{
    const struct job *const job = data;
    launch(job, job->copy, 0);
    launch(job, job->copy, 1);
}

static void double_throughout(void *data)
{
    const struct job *const job = data;
    int from = 0;
    for (cl_uint reach = 1; reach < job->n; reach *= 2, from = !from) {
        MUST(clSetKernelArg(job->one_round, 2, sizeof reach, &reach));
        launch(job, job->one_round, from);
    }
}

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "A launch for each doubling, against two passes",
        .x = "Elements",
        .y = "Time",
        .unit = "s",
    });
    const size_t most = experiment_size(GROUP, 1 << 20, 1 << 26), bytes = most * sizeof(cl_int);
    struct job job = {.queue = cl.queue,
                      .copy = EXAMPLE_KERNEL(&cl, "copy", NULL),
                      .one_round = EXAMPLE_KERNEL(&cl, "one_round", NULL)};
    const cl_int one = 1;
    for (int i = 0; i < 2; i++)
        job.arrays[i] = example_buffer(&cl, CL_MEM_READ_WRITE, bytes, NULL);
    MUST(clEnqueueFillBuffer(cl.queue, job.arrays[0], &one, sizeof one, 0, bytes, 0, NULL, NULL));

    for (job.n = GROUP; job.n <= most; job.n *= 8) {
        measure_host((struct point){.series = "doubling", .x = job.n, .data = &job},
                     double_throughout);
        measure_host((struct point){.series = "two copies", .x = job.n, .data = &job}, copy_twice);
    }

    for (int i = 0; i < 2; i++)
        MUST(clReleaseMemObject(job.arrays[i]));
    MUST(clReleaseKernel(job.one_round));
    MUST(clReleaseKernel(job.copy));
    experiment_close();
    return 0;
}
