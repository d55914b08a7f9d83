// Lab 28: blurs a picture through images. Each channel of a pixel of `blurred` is the mean of that
// channel over the nine pixels around it in `picture`, with these weights, to within 1:
//
//     1 2 1
//     2 4 2   / 16
//     1 2 1
//
// A neighbour beyond an edge is the nearest pixel inside. The picture must enter one image through
// a map, and the result must leave another through a map.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { PIXEL_BYTES = 4 }; // red, green, blue and alpha, from 0 to 255

// Both arrays are on the host, row after row, with no gap between rows.
struct problem {
    cl_uint width, height; // in pixels; at least 1
    const cl_uchar *picture;
    cl_uchar *blurred; // for you to fill
};

#endif
