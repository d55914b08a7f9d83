// Lab 12: the histogram of a grey image. counts[v] is the number of pixels whose value is v.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { BINS = 256 };

struct problem {
    cl_uint width, height; // at least 1 each, and at most 2^28 pixels in all
    cl_mem pixels;         // width * height uchars, row after row with no gaps, on the device
    cl_mem counts;         // BINS uints, on the device; they start as garbage
};

#endif
