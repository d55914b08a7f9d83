// Lab 17: `out` is the grid `in` after `steps` steps. In a step, every cell becomes the sum of five
// old values: its own, and those above, below, left and right of it. The grid wraps round at all
// four edges, and the sums wrap round as unsigned numbers do.
//
// A launch must take several steps, in local memory. Nothing visits the host.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

struct problem {
    cl_uint width, height; // each from 1 to 2^15
    cl_uint steps;         // at least 1
    cl_mem in;             // `height` rows of `width` uints, already on the device; read-only
    cl_mem spare;          // as many again, for the launches in between
    cl_mem out;            // as many again, for the result
};

#endif
