// Lab 04: add up a stack of camera frames, one launch for each, and say how fast that went.
//
//     total[i] += frames[f * n + i], for every frame f and every pixel i
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { MOST_FRAMES = 16 };

struct problem {
    cl_uint n;           // pixels in a frame; at least 1
    cl_uint frame_count; // from 1 to MOST_FRAMES
    cl_mem frames;       // frame_count * n ushorts, on the device
    cl_mem total;        // n uints, on the device; changed in place

    // Three results for `run` to store, each for all of its launches together.
    cl_ulong *bytes;   // the bytes of global memory that the kernel loaded and stored
    double *seconds;   // the time for which the device ran the kernel; not waits or gaps
    double *bandwidth; // in GB/s, where a GB is 1,000,000,000 bytes
};

#endif
