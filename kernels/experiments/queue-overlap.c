// Whether a write and a kernel that have nothing in common really run side by side.
#include <stdlib.h>
#include <string.h>

#include "experiment.h"

struct job {
    cl_command_queue kernel_queue, write_queue; // null to leave that command out
    cl_kernel churn;
    size_t items, bytes;
    cl_mem target;
    const void *source;
};

static void run_both(void *data)
{
    const struct job *const job = data;
    const size_t local = 64;
    if (job->kernel_queue) {
        MUST(clEnqueueNDRangeKernel(job->kernel_queue, job->churn, 1, NULL, &job->items, &local, 0,
                                    NULL, NULL));
        MUST(clFlush(job->kernel_queue));
    }
    if (job->write_queue) {
        MUST(clEnqueueWriteBuffer(job->write_queue, job->target, CL_FALSE, 0, job->bytes,
                                  job->source, 0, NULL, NULL));
        MUST(clFinish(job->write_queue));
    }
    if (job->kernel_queue)
        MUST(clFinish(job->kernel_queue));
}

// Gives an in-order queue if the device lacks the mode.
static cl_command_queue create_queue(const struct example *cl, cl_command_queue_properties mode)
{
    cl_command_queue_properties offered;
    MUST(clGetDeviceInfo(cl->device, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, sizeof offered, &offered,
                         NULL));
    if (mode & ~offered)
        experiment_note("this device has no out-of-order queues");
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, mode & offered, 0};
    cl_int error;
    cl_command_queue queue =
        clCreateCommandQueueWithProperties(cl->context, cl->device, properties, &error);
    MUST(error);
    return queue;
}

static void measure_ways(const struct example *cl, struct job job, const char *series)
{
    cl_command_queue second = create_queue(cl, 0);
    cl_command_queue unordered = create_queue(cl, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    const struct {
        const char *name;
        cl_command_queue kernel_queue, write_queue;
    } ways[] = {
        {"kernel alone", cl->queue, NULL},      {"write alone", NULL, cl->queue},
        {"one queue", cl->queue, cl->queue},    {"two queues", cl->queue, second},
        {"out of order", unordered, unordered},
    };
    for (size_t i = 0; i < sizeof ways / sizeof ways[0]; i++) {
        job.kernel_queue = ways[i].kernel_queue;
        job.write_queue = ways[i].write_queue;
        measure_host((struct point){.series = series, .category = ways[i].name, .data = &job},
                     run_both);
    }
    MUST(clReleaseCommandQueue(second));
    MUST(clReleaseCommandQueue(unordered));
}

int main(void)
{
    const struct example cl = experiment_open(
        (struct experiment){.title = "A kernel and an unrelated write", .y = "Time", .unit = "s"});
    struct job job = {.churn = EXAMPLE_KERNEL(&cl, "churn", NULL),
                      .items = experiment_size(64, 1 << 18, 1 << 22),
                      .bytes = experiment_size(256, 1 << 26, 1 << 27)};
    const cl_uint rounds = experiment_size(1, 64, 1 << 14);
    experiment_note("a write of %zu MiB", job.bytes >> 20);
    job.target = example_buffer(&cl, CL_MEM_READ_ONLY, job.bytes, NULL);
    cl_mem values = example_buffer(&cl, CL_MEM_WRITE_ONLY, job.items * sizeof(float), NULL);
    MUST(clSetKernelArg(job.churn, 0, sizeof values, &values));
    MUST(clSetKernelArg(job.churn, 1, sizeof rounds, &rounds));

    void *const ordinary = malloc(job.bytes);
    MUST(ordinary ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
    job.source = memset(ordinary, 1, job.bytes);
    measure_ways(&cl, job, "from malloc");
    free(ordinary);

    cl_mem pinned = example_buffer(&cl, CL_MEM_ALLOC_HOST_PTR, job.bytes, NULL);
    cl_int error;
    void *const mapped = clEnqueueMapBuffer(cl.queue, pinned, CL_TRUE, CL_MAP_WRITE, 0, job.bytes,
                                            0, NULL, NULL, &error);
    MUST(error);
    job.source = memset(mapped, 1, job.bytes);
    measure_ways(&cl, job, "from ALLOC_HOST_PTR");
    MUST(clEnqueueUnmapMemObject(cl.queue, pinned, mapped, 0, NULL, NULL));

    MUST(clReleaseMemObject(pinned));
    MUST(clReleaseMemObject(values));
    MUST(clReleaseMemObject(job.target));
    MUST(clReleaseKernel(job.churn));
    experiment_close();
    return 0;
}
