// Lab 25: five commands that form a diamond.
//
//                        find_level
//     write `signal` -<              >- combine -> read `score`
//                        find_slope
//
// The write sends `samples`, and the read fills `scores`. The two kernels in the middle must be
// free to run side by side. Use two in-order queues or one out-of-order queue, as the problem says.
//
// The application wants `samples` back for its next recording. Call `record` once in each run, as
// soon as the array may be overwritten.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <stdbool.h>

#include <CL/cl.h>

struct problem {
    bool out_of_order;                  // one out-of-order queue, or else two in-order ones
    cl_uint n;                          // elements in each array and buffer; at least 1
    cl_uint *samples;                   // on the host
    cl_uint *scores;                    // on the host, for you to fill
    cl_mem signal, level, slope, score; // on the device, holding nothing of use yet
    void (*record)(cl_uint *samples, cl_uint n); // overwrites the samples
};

#endif
