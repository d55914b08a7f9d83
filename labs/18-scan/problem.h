// Lab 18: sums[i] = values[0] + ... + values[i - 1], so sums[0] is 0: an exclusive scan. The sums
// wrap round as unsigned numbers do. Many work-groups must share the work, each scanning its part
// in local memory, and nothing visits the host.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { MOST_VALUES = 1 << 25 };

struct problem {
    cl_uint n;     // from 1 to MOST_VALUES
    cl_mem values; // n uints, already on the device; read-only
    cl_mem sums;   // n uints, on the device; readable and writable
};

#endif
