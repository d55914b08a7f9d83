// Lab 16: `out` is the grid `in` after `steps` steps of a rule. In a step every cell's new value
// comes from the old values round it, and cells outside the grid count as 0.
//
//   LIFE     Cells are 0 or 1. A cell becomes 1 if exactly three of its eight neighbours are 1, or
//            if it is 1 and exactly two are. Otherwise it becomes 0.
//   LAPLACE  A cell becomes the mean of the four cells above, below, left and right of it.
//
// The old values must come through local memory, and must not visit the host.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum stencil { LIFE, LAPLACE, STENCIL_COUNT };

struct problem {
    enum stencil stencil;
    cl_int width, height; // each at least 1, and their product below 2^31
    cl_int steps;         // at least 1
    cl_mem in;            // `height` rows of `width` floats, already on the device; read-only
    cl_mem spare;         // as many again, for the steps in between
    cl_mem out;           // as many again, for the result
};

#endif
