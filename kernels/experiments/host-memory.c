// What it costs to hand a buffer to the device and back, by whose memory the buffer is made of.
#include <stdlib.h>
#include <string.h>

#include "experiment.h"

enum { PAGE_BYTES = 4096, MALLOC_ALIGNMENT = 16 };

struct job {
    struct example cl;
    cl_kernel touch;
    size_t bytes;
    cl_mem_flags flags;
    void *memory; // for CL_MEM_USE_HOST_PTR
    cl_mem buffer;
};

static void create(struct job *job)
{
    cl_int error;
    job->buffer = clCreateBuffer(job->cl.context, job->flags, job->bytes, job->memory, &error);
    MUST(error);
    MUST(clSetKernelArg(job->touch, 0, sizeof job->buffer, &job->buffer));
}

static void visit_host(const struct job *job, cl_map_flags flags)
{
    cl_int error;
    cl_uint *const words = clEnqueueMapBuffer(job->cl.queue, job->buffer, CL_TRUE, flags, 0,
                                              job->bytes, 0, NULL, NULL, &error);
    MUST(error);
    if (flags != CL_MAP_READ)
        words[0] = 1;
    MUST(clEnqueueUnmapMemObject(job->cl.queue, job->buffer, words, 0, NULL, NULL));
}

static void round_trip(void *data)
{
    const struct job *const job = data;
    const size_t one = 1;
    visit_host(job, CL_MAP_WRITE_INVALIDATE_REGION);
    MUST(clEnqueueNDRangeKernel(job->cl.queue, job->touch, 1, NULL, &one, &one, 0, NULL, NULL));
    visit_host(job, CL_MAP_READ);
}

static void first_trip(void *data)
{
    struct job *const job = data;
    create(job);
    round_trip(job);
    MUST(clFinish(job->cl.queue));
    MUST(clReleaseMemObject(job->buffer));
}

static void measure_kind(struct job job, const char *name, cl_mem_flags flags, void *memory)
{
    job.flags = flags;
    job.memory = memory;
    create(&job);
    measure_host((struct point){.series = "one buffer, kept", .category = name, .data = &job},
                 round_trip);
    MUST(clFinish(job.cl.queue));
    MUST(clReleaseMemObject(job.buffer));
    measure_host((struct point){.series = "a new buffer each time", .category = name, .data = &job},
                 first_trip);
}

int main(void)
{
    struct job job = {
        .cl = experiment_open((struct experiment){
            .title = "From the host to a kernel and back, by maps", .y = "Time", .unit = "s"})};
    job.touch = EXAMPLE_KERNEL(&job.cl, "touch", NULL);
    job.bytes = experiment_size(PAGE_BYTES, 1 << 25, 1 << 25);
    experiment_note("%zu MiB", job.bytes >> 20);
    char *const pages = aligned_alloc(PAGE_BYTES, job.bytes + PAGE_BYTES);
    if (!pages)
        return EXIT_FAILURE;
    memset(pages, 1, job.bytes + PAGE_BYTES);

    measure_kind(job, "no flag", CL_MEM_READ_WRITE, NULL);
    measure_kind(job, "ALLOC_HOST_PTR", CL_MEM_ALLOC_HOST_PTR, NULL);
    measure_kind(job, "USE_HOST_PTR, aligned", CL_MEM_USE_HOST_PTR, pages);
    measure_kind(job, "USE_HOST_PTR, 16 bytes off", CL_MEM_USE_HOST_PTR, pages + MALLOC_ALIGNMENT);

    free(pages);
    MUST(clReleaseKernel(job.touch));
    experiment_close();
    return 0;
}
