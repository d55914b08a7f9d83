// Lab 14: total[0] = values[0] + ... + values[n - 1], added up by work-groups of `group_size`
// work-items in local memory. Nothing visits the host. The values are small whole numbers, so the
// sum is exact in any order.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

struct problem {
    cl_uint n;          // from 1 to 2^30
    cl_uint group_size; // from 1 to 256, and not always a power of two
    cl_mem values;      // n floats, already on the device
    cl_mem total;       // one float, on the device
};

#endif
