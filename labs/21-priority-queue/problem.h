// Lab 21: best[0] to best[k - 1] become the k strongest of the n entries, in any order.
//
// An entry is a cl_uint2: x is a score, and y is an id. The higher score is the stronger, and of
// two equal scores the one with the lower id. Scores may be any cl_uint, and often repeat. Ids are
// all different, below n, and in no particular order. Nothing visits the host.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { LARGEST_K = 256 };

struct problem {
    cl_uint n;      // from 1 to 2^30
    cl_uint k;      // from 1 to LARGEST_K, and at most n
    cl_mem entries; // n entries, already on the device
    cl_mem best;    // k entries, on the device
};

#endif
