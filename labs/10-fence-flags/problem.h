// Lab 10: put each row's samples back in order, and find its biggest jump, in one launch.
//
// Each row is a recording whose samples arrived out of order. Within a row, for every j:
//
//     ordered[places[j]] = samples[j]
//
// jumps[row] is the largest absolute difference between neighbours in that row of `ordered`, or 0
// if the row has one sample. A row may be far too long for local memory.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

// All buffers are on the device. Row r of the first three starts at element r * width.
struct problem {
    cl_uint rows, width; // at least 1 each
    cl_mem samples;      // rows * width ints, small enough that no difference overflows
    cl_mem places;       // rows * width uints; each row holds 0 to width - 1, once each
    cl_mem ordered;      // rows * width ints, which a kernel may write and read
    cl_mem jumps;        // rows uints
};

#endif
