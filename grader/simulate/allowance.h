// Outside a lab, keeps inspection from making a program unusably slow: it decides how much of each
// launch the simulator gets. book/manual/simulator.md states the limits. For the launching thread.
#ifndef FENCELINE_ALLOWANCE_H
#define FENCELINE_ALLOWANCE_H

#include "simulate/executable.h"

struct allowance {
    enum { INSPECT_WHOLE, INSPECT_SAMPLE, INSPECT_NOTHING } extent;
    size_t sample_items; // 0 unless a sample
    uint64_t most_steps; // instructions until the simulator gives up; 0 for never
    const char *why;     // the limit that applies, if any
};

struct allowance allowance_for(size_t items, size_t bytes, const struct history *history);

// Counts a launch that ran `steps` instructions on `bytes` of memory.
void allowance_spend(uint64_t steps, size_t bytes);

#endif
