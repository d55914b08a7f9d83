// The work of the timing baseline. A lab's [time] section sizes it to match the lab's problem.
#ifndef FENCELINE_BASELINE_PROBLEM_H
#define FENCELINE_BASELINE_PROBLEM_H

#include <CL/cl.h>

enum {
    BASELINE_GROUP = 256,
    BASELINE_STEPS = 64,
    BASELINE_FLOPS_PER_ITEM = 2 * 8 * 4 * BASELINE_STEPS
};

struct problem {
    size_t bus_bytes;        // sent to the device first, and fetched from it last
    size_t copy_items;       // float4 values copied from `in` to `out`...
    size_t copies;           // ...this many times
    size_t arithmetic_items; // work-items that only multiply and add
    cl_mem in, out;
    float *host;
};

#endif
