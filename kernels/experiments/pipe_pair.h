// For the experiments about pipes: a producer, which takes a pipe or a buffer, and a consumer, which
// takes that and a buffer for its results.
#ifndef FENCELINE_PIPE_PAIR_H
#define FENCELINE_PIPE_PAIR_H

#include "experiment.h"

enum { PAIR_GROUP = 256 };

struct pair {
    cl_command_queue queue;
    cl_kernel producer, consumer;
    size_t items; // in a launch of either
    size_t rounds;
};

#define PAIR_KERNEL(example, name) EXAMPLE_KERNEL(example, name, "-cl-std=CL2.0")

static inline cl_mem pair_pipe(const struct example *example, size_t packets)
{
    cl_int error;
    cl_mem made = clCreatePipe(example->context, 0, sizeof(cl_uint), packets, NULL, &error);
    MUST(error);
    return made;
}

static inline void pair_connect(const struct pair *pair, cl_mem between, cl_mem results)
{
    MUST(clSetKernelArg(pair->producer, 0, sizeof between, &between));
    MUST(clSetKernelArg(pair->consumer, 0, sizeof between, &between));
    MUST(clSetKernelArg(pair->consumer, 1, sizeof results, &results));
}

static inline void pair_launch(const struct pair *pair, cl_kernel kernel)
{
    const size_t local = PAIR_GROUP;
    MUST(clEnqueueNDRangeKernel(pair->queue, kernel, 1, NULL, &pair->items, &local, 0, NULL, NULL));
}

// For measure_host.
static inline void pair_run(void *data)
{
    const struct pair *const pair = data;
    for (size_t round = 0; round < pair->rounds; round++) {
        pair_launch(pair, pair->producer);
        pair_launch(pair, pair->consumer);
    }
}

static inline void pair_release(const struct pair *pair)
{
    MUST(clReleaseKernel(pair->producer));
    MUST(clReleaseKernel(pair->consumer));
}

#endif
