// Lab 01: out[i] = a * x[i] + y[i], for every i below n.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

struct problem {
    cl_uint n; // at least 1
    float a;
    cl_mem x, y; // n floats each, already on the device
    cl_mem out;  // n floats, on the device
};

#endif
