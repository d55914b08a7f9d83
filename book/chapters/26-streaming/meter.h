// What this chapter's examples share: eight readings, and a device that is to hold only two chunks.
#ifndef METER_H
#define METER_H

#include <stdio.h>

#include "example.h"

enum { CHUNKS = 4, CHUNK = 2, BYTES = CHUNK * sizeof(cl_int), BUFFERS = 2 };

static const cl_int readings[CHUNKS][CHUNK] = {{3, 1}, {4, 1}, {5, 9}, {2, 6}};
static const size_t items = CHUNK;

struct meter {
    struct example cl;
    cl_command_queue bus, compute;
    cl_mem buffers[BUFFERS], totals;
    cl_kernel add; // adds its first argument, a chunk, to `totals`
};

static inline struct meter meter_open(void)
{
    static const char source[] =
        "kernel void add(global const int *chunk, global int *totals)\n"
        "{ totals[get_global_id(0)] += chunk[get_global_id(0)]; }";
    struct meter meter = {.cl = example_open()};
    cl_int error;
    meter.compute = meter.cl.queue;
    meter.bus = clCreateCommandQueueWithProperties(meter.cl.context, meter.cl.device,
                                                   NULL, &error);
    MUST(error);
    for (int b = 0; b < BUFFERS; b++)
        meter.buffers[b] = example_buffer(&meter.cl, CL_MEM_READ_ONLY, BYTES, NULL);
    meter.totals =
        example_buffer(&meter.cl, CL_MEM_READ_WRITE, BYTES, (cl_int[CHUNK]){0});
    meter.add = example_kernel(&meter.cl, source, "add", NULL);
    MUST(clSetKernelArg(meter.add, 1, sizeof meter.totals, &meter.totals));
    return meter;
}

// Prints the totals too.
static inline void meter_close(const struct meter *meter)
{
    cl_int totals[CHUNK];
    MUST(clEnqueueReadBuffer(meter->compute, meter->totals, CL_TRUE, 0, BYTES,
                             totals, 0, NULL, NULL));
    printf("day %d, night %d\n", totals[0], totals[1]);
    for (int b = 0; b < BUFFERS; b++)
        MUST(clReleaseMemObject(meter->buffers[b]));
    MUST(clReleaseMemObject(meter->totals));
    MUST(clReleaseKernel(meter->add));
    MUST(clReleaseCommandQueue(meter->bus));
    example_close(&meter->cl);
}

#endif
