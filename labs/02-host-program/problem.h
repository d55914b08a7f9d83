// Lab 02: length[i] = sqrt(x[i] * x[i] + y[i] * y[i]), for every i below n. The kernel is given.
//
// Nothing is opened for you: of `struct lab`, only `source` and `device_name` are set.
// If an OpenCL call fails, `run` must return an error, and still release what it has created.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

struct problem {
    cl_uint n;          // at least 1
    const float *x, *y; // n floats each, on the host
    float *length;      // n floats, on the host; filled by the time that `run` returns
};

#endif
