// What it costs to wait for each of many small maps, against waiting once for them all.
#include "experiment.h"

enum { MOST_MAPS = 64, BYTES = 4096 };

struct job {
    cl_command_queue queue;
    cl_uint count;
    cl_bool blocking;
    cl_mem buffers[MOST_MAPS];
    double second_wait; // seconds
};

// Changes the buffers on the device, so that each map has something to fetch.
static void refill(void *data)
{
    const struct job *const job = data;
    const cl_uint pattern = 1;
    for (cl_uint i = 0; i < job->count; i++)
        MUST(clEnqueueFillBuffer(job->queue, job->buffers[i], &pattern, sizeof pattern, 0, BYTES, 0,
                                 NULL, NULL));
    MUST(clFinish(job->queue));
}

// Gives the time until every pointer can be used.
static double time_maps(void *data)
{
    struct job *const job = data;
    void *pointers[MOST_MAPS];
    cl_event events[MOST_MAPS];
    const double start = host_seconds();
    for (cl_uint i = 0; i < job->count; i++) {
        cl_int error;
        pointers[i] = clEnqueueMapBuffer(job->queue, job->buffers[i], job->blocking, CL_MAP_READ, 0,
                                         BYTES, 0, NULL, &events[i], &error);
        MUST(error);
    }
    if (!job->blocking)
        MUST(clWaitForEvents(job->count, events));
    const double ready = host_seconds();
    MUST(clWaitForEvents(job->count, events));
    job->second_wait = host_seconds() - ready;
    for (cl_uint i = 0; i < job->count; i++) {
        MUST(clEnqueueUnmapMemObject(job->queue, job->buffers[i], pointers[i], 0, NULL, NULL));
        MUST(clReleaseEvent(events[i]));
    }
    MUST(clFinish(job->queue));
    return ready - start;
}

static double time_second_wait(void *data)
{
    time_maps(data);
    return ((const struct job *)data)->second_wait;
}

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "Mapping many small buffers", .x = "Buffers", .y = "Time", .unit = "s"});
    experiment_note("%d bytes each", BYTES);
    const size_t most = experiment_size(4, MOST_MAPS, MOST_MAPS);
    struct job job = {.queue = cl.queue};
    for (size_t i = 0; i < most; i++)
        job.buffers[i] = example_buffer(&cl, CL_MEM_READ_WRITE, BYTES, NULL);

    for (job.count = 1; job.count <= most; job.count *= 4) {
        struct point point = {.x = job.count, .prepare = refill, .data = &job};
        job.blocking = CL_TRUE;
        point.series = "blocking maps";
        measure_seconds(point, time_maps);
        job.blocking = CL_FALSE;
        point.series = "non-blocking maps and one wait";
        measure_seconds(point, time_maps);
        point.series = "a wait on finished maps";
        measure_seconds(point, time_second_wait);
    }

    for (size_t i = 0; i < most; i++)
        MUST(clReleaseMemObject(job.buffers[i]));
    experiment_close();
    return 0;
}
