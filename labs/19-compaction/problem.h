// Lab 19: copies the values that are above `threshold` to the front of `kept`, in the order in
// which they came, and makes count[0] their number. The rest of `kept` does not matter. Many
// work-groups must share the work, and nothing visits the host.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

struct problem {
    cl_uint n; // from 1 to 2^30
    cl_int threshold;
    cl_mem values; // n ints, already on the device; read-only
    cl_mem kept;   // room for n ints, on the device
    cl_mem count;  // one uint, on the device
};

#endif
