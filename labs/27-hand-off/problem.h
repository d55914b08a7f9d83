// Lab 27: totals[r] becomes the sum of row r of `values`, in one launch for each row. The row is
// shared among work-groups, and the last of them to finish adds up the sums of all. Nothing visits
// the host. The values are small whole numbers, so a sum is exact in any order.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

struct problem {
    cl_uint n;     // the length of a row, at least 1
    cl_uint rows;  // at least 1; rows * n is at most 2^30
    cl_mem values; // rows * n floats, row after row, already on the device
    cl_mem totals; // a float for each row, on the device
};

#endif
