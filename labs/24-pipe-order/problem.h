// Lab 24: `keys` is a table of n entries, in which 0 marks an empty one. For each of the others,
// digests[i] must become digest(keys[i]), the function that is given in kernel.cl.
//
// One kernel finds the keys and sends each through a pipe. Another computes the digests of what it
// reads there. The pipe may hold at most `room` packets, and there may be many more keys than that.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

struct problem {
    cl_uint n;      // from 1 to 2^22
    cl_uint room;   // from 1 to 2^22
    cl_mem keys;    // n uints, already on the device; yours to change
    cl_mem digests; // n uints on the device; they start as 0, and stay so for empty entries
};

#endif
