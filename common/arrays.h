// Puts a problem's arrays where the learner's `run` expects them, and takes the outputs back.
#ifndef FENCELINE_ARRAYS_H
#define FENCELINE_ARRAYS_H

#include "handoff.h"
#include "lab.h"

struct arrays {
    const struct handoff *handoff; // the start of `given`
    unsigned char *taken;
    _Alignas(max_align_t) unsigned char problem[LARGEST_PROBLEM];
    struct held {
        void *host;
        cl_mem buffer;
        size_t bytes;
    } held[MOST_ARRAYS];
};

// Inputs are copied in and outputs poisoned. Each host array is its own block from malloc, so that
// ASan sees its ends.
cl_int arrays_load(struct arrays *arrays, const struct lab *lab);
cl_int arrays_collect(struct arrays *arrays, const struct lab *lab);
void arrays_release(struct arrays *arrays);

#endif
