// How much work a launch needs before its own cost stops mattering.
#include "experiment.h"

enum { GROUP = 256 };

struct job {
    cl_command_queue queue;
    struct launch launch;
};

static void enqueue(void *data)
{
    const struct job *const job = data;
    MUST(clEnqueueNDRangeKernel(job->queue, job->launch.kernel, 1, NULL, job->launch.global,
                                job->launch.local, 0, NULL, NULL));
}

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "A copy kernel, by the size of its buffer",
        .x = "Size of the buffer",
        .x_unit = "B",
        .y = "Bytes read and written",
        .unit = "B/s",
    });
    const size_t most = experiment_size(1 << 10, 1 << 26, 1 << 28);
    cl_kernel kernel = EXAMPLE_KERNEL(&cl, "copy", NULL);
    cl_mem in = example_buffer(&cl, CL_MEM_READ_ONLY, most, NULL);
    cl_mem out = example_buffer(&cl, CL_MEM_WRITE_ONLY, most, NULL);
    const float one = 1;
    MUST(clEnqueueFillBuffer(cl.queue, in, &one, sizeof one, 0, most, 0, NULL, NULL));
    MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
    MUST(clSetKernelArg(kernel, 1, sizeof out, &out));

    for (size_t bytes = 1 << 10; bytes <= most; bytes *= 4) {
        struct job job = {cl.queue, {kernel, {bytes / sizeof(float)}, {GROUP}}};
        struct point point = {.x = bytes, .work = 2.0 * bytes, .data = &job};
        point.series = "the kernel, by its event";
        measure_kernel(point, job.launch);
        point.series = "enqueue to finish, by the host's clock";
        measure_host(point, enqueue);
    }

    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseKernel(kernel));
    experiment_close();
    return 0;
}
