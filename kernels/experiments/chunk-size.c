// How the size of a chunk, and a second buffer, change the rate at which data gets to a kernel.
#include <string.h>

#include "experiment.h"

enum { MOST_BUFFERS = 2, GROUP_SIZE = 64, SIZE_STEP = 4 };

struct job {
    cl_command_queue queues[MOST_BUFFERS];
    cl_mem buffers[MOST_BUFFERS];
    size_t buffers_used;
    cl_kernel refine;
    const char *source;
    size_t bytes, chunk_bytes;
};

static void send_all(void *data)
{
    const struct job *const job = data;
    const size_t global = job->chunk_bytes / sizeof(float), local = GROUP_SIZE;
    for (size_t chunk = 0; chunk < job->bytes / job->chunk_bytes; chunk++) {
        cl_command_queue queue = job->queues[chunk % job->buffers_used];
        cl_mem buffer = job->buffers[chunk % job->buffers_used];
        MUST(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, job->chunk_bytes,
                                  job->source + chunk * job->chunk_bytes, 0, NULL, NULL));
        MUST(clSetKernelArg(job->refine, 0, sizeof buffer, &buffer));
        MUST(clEnqueueNDRangeKernel(queue, job->refine, 1, NULL, &global, &local, 0, NULL, NULL));
        MUST(clFlush(queue));
    }
    for (size_t i = 0; i < job->buffers_used; i++)
        MUST(clFinish(job->queues[i]));
}

static void measure_sizes(struct job job, size_t buffers_used, const char *series)
{
    job.buffers_used = buffers_used;
    for (job.chunk_bytes = experiment_size(256, 1 << 14, 1 << 16); job.chunk_bytes <= job.bytes;
         job.chunk_bytes *= SIZE_STEP)
        measure_host((struct point){.series = series,
                                    .x = (double)job.chunk_bytes,
                                    .work = (double)job.bytes,
                                    .data = &job},
                     send_all);
}

int main(void)
{
    const struct example cl = experiment_open(
        (struct experiment){"Writing and processing in chunks", "Chunk", "B", "Throughput", "B/s"});
    struct job job = {.refine = EXAMPLE_KERNEL(&cl, "refine", NULL),
                      .bytes = experiment_size(1024, 1 << 24, 1 << 28)};
    // About as much work as makes a kernel last as long as its write.
    const cl_uint rounds = experiment_size(1, 1, 2048);
    experiment_note("%zu MiB from ALLOC_HOST_PTR memory", job.bytes >> 20);
    MUST(clSetKernelArg(job.refine, 1, sizeof rounds, &rounds));
    cl_int error;
    for (int i = 0; i < MOST_BUFFERS; i++) {
        job.queues[i] = clCreateCommandQueueWithProperties(cl.context, cl.device, NULL, &error);
        MUST(error);
        job.buffers[i] = example_buffer(&cl, CL_MEM_READ_WRITE, job.bytes, NULL);
    }
    cl_mem pinned = example_buffer(&cl, CL_MEM_ALLOC_HOST_PTR, job.bytes, NULL);
    void *const mapped = clEnqueueMapBuffer(cl.queue, pinned, CL_TRUE, CL_MAP_WRITE, 0, job.bytes,
                                            0, NULL, NULL, &error);
    MUST(error);
    job.source = memset(mapped, 0, job.bytes);

    measure_sizes(job, 1, "one buffer");
    measure_sizes(job, 2, "two buffers");

    MUST(clEnqueueUnmapMemObject(cl.queue, pinned, mapped, 0, NULL, NULL));
    MUST(clReleaseMemObject(pinned));
    for (int i = 0; i < MOST_BUFFERS; i++) {
        MUST(clReleaseMemObject(job.buffers[i]));
        MUST(clReleaseCommandQueue(job.queues[i]));
    }
    MUST(clReleaseKernel(job.refine));
    experiment_close();
    return 0;
}
