// Lab 05: two kernels whose neighbouring work-items touch neighbouring addresses. A problem is of
// one part or the other.
//
// COLUMNS: `table` has `height` rows of `width` readings, stored row after row. Its rows are taken
// in bands of BAND_ROWS, of which the last may be short. For each band b and column x,
//
//     sums[b * width + x] = the sum of column x over the rows of band b
//
// PLANES: `particles` holds n structs of four floats: x, y, z and mass. `planes` must hold all n
// values of x, then all of y, of z, and of mass. The budget on sectors assumes no cache, so it
// refuses four loads for a particle, even on a GPU whose cache makes them as quick as one. Assigning
// a whole struct compiles to four loads too. A vector load is one.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { BAND_ROWS = 16 }; // kernel.cl has it too

enum part { COLUMNS, PLANES };

struct problem {
    enum part part;

    cl_uint width, height; // each at least 1
    cl_uint bands;         // height / BAND_ROWS, rounded up
    cl_mem table;          // width * height uints, on the device
    cl_mem sums;           // width * bands uints, on the device

    cl_uint n;        // at least 1
    cl_mem particles; // 4 * n floats, on the device
    cl_mem planes;    // 4 * n floats, on the device
};

#endif
