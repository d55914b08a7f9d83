// Lab 30: find the edges in each frame of a film. With p(x, y) for a sample shifted right by 4 bits,
// and with a coordinate beyond the frame replaced by the nearest one within it,
//
//     gx = p(x+1, y-1) + 2 p(x+1, y) + p(x+1, y+1) - p(x-1, y-1) - 2 p(x-1, y) - p(x-1, y+1)
//     gy = p(x-1, y+1) + 2 p(x, y+1) + p(x+1, y+1) - p(x-1, y-1) - 2 p(x, y-1) - p(x+1, y-1)
//
// A pixel is a hit if |gx| + |gy| >= threshold, and any number of a frame's pixels may be. A hit's
// direction is 4 * (gy < 0) + 2 * (gx < 0) + (|gx| < |gy|).
//
//   histograms[f * DIRECTIONS + d]  is the number of hits of direction d in frame f.
//   trail[y * width + x]            is 1 + the last frame in which that pixel is a hit, if any.
//
// Frames reach the device through maps, a few at a time. One kernel finds the hits from tiles in
// local memory and sends each through a pipe. Another makes both results from what it reads there.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { DIRECTIONS = 8, SAMPLE_SHIFT = 4 };

struct problem {
    cl_int width, height; // each from 1 to 4,096
    cl_uint frames;       // at least 1
    cl_uint threshold;
    const cl_ushort
        *samples;        // on the host: `frames` frames of `height` rows of `width`, below 4,096
    cl_uint *histograms; // on the host: `frames` rows of DIRECTIONS, for you to fill
    cl_mem trail;        // on the device: `height` rows of `width` uints, which start as 0
};

#endif
