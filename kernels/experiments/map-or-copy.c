// Four ways to make data on the host and get it to a kernel: by a write, or through a map.
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "experiment.h"

struct job {
    cl_command_queue queue;
    cl_kernel touch;
    cl_mem buffer;
    size_t bytes;
    void *array;
    cl_map_flags flags; // 0 for a write command
    bool via_array;
};

static void make_data(void *target, size_t bytes)
{
    memset(target, 1, bytes);
}

static void send_by_map(const struct job *job)
{
    cl_int error;
    void *const mapped = clEnqueueMapBuffer(job->queue, job->buffer, CL_TRUE, job->flags, 0,
                                            job->bytes, 0, NULL, NULL, &error);
    MUST(error);
    if (job->via_array)
        memcpy(mapped, job->array, job->bytes);
    else
        make_data(mapped, job->bytes);
    MUST(clEnqueueUnmapMemObject(job->queue, job->buffer, mapped, 0, NULL, NULL));
}

static void deliver(void *data)
{
    const struct job *const job = data;
    if (job->via_array)
        make_data(job->array, job->bytes);
    if (job->flags)
        send_by_map(job);
    else
        MUST(clEnqueueWriteBuffer(job->queue, job->buffer, CL_TRUE, 0, job->bytes, job->array, 0,
                                  NULL, NULL));
    const size_t one = 1;
    MUST(clEnqueueNDRangeKernel(job->queue, job->touch, 1, NULL, &one, &one, 0, NULL, NULL));
}

int main(void)
{
    static const struct {
        const char *name;
        cl_map_flags flags;
        bool via_array;
    } ways[] = {
        {"array, then a write", 0, true},
        {"in a WRITE map", CL_MAP_WRITE, false},
        {"in an INVALIDATE map", CL_MAP_WRITE_INVALIDATE_REGION, false},
        {"array, memcpy to INVALIDATE", CL_MAP_WRITE_INVALIDATE_REGION, true},
    };
    const struct example cl = experiment_open((struct experiment){
        .title = "Making data and getting it to a kernel", .y = "Time", .unit = "s"});
    const size_t bytes = experiment_size(256, 1 << 26, 1 << 26);
    experiment_note("%zu MiB", bytes >> 20);
    struct job job = {cl.queue,
                      EXAMPLE_KERNEL(&cl, "touch", NULL),
                      example_buffer(&cl, CL_MEM_READ_WRITE, bytes, NULL),
                      bytes,
                      malloc(bytes),
                      0,
                      false};
    MUST(job.array ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
    MUST(clSetKernelArg(job.touch, 0, sizeof job.buffer, &job.buffer));

    for (size_t i = 0; i < sizeof ways / sizeof ways[0]; i++) {
        job.flags = ways[i].flags;
        job.via_array = ways[i].via_array;
        measure_host((struct point){.category = ways[i].name, .data = &job}, deliver);
    }

    free(job.array);
    MUST(clReleaseMemObject(job.buffer));
    MUST(clReleaseKernel(job.touch));
    experiment_close();
    return 0;
}
