// Lab 20: the matrix product c = a b. All three are stored row after row, so
//
//     c[row * n + column] = the sum, for i from 0 to k - 1, of a[row * k + i] * b[i * n + column]
//
// added in any order. The factors must come through tiles in local memory, and nothing visits the
// host.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

struct problem {
    cl_uint m, n, k; // each from 1 to 2^15
    cl_mem a;        // m rows of k floats, already on the device
    cl_mem b;        // k rows of n floats, already on the device
    cl_mem c;        // m rows of n floats, on the device
};

#endif
