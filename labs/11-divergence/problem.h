// Lab 11: let each block of a sandbank slump until no step in it is higher than 1.
//
// Cut `heights` into blocks of 64; the last may be shorter. A cell's neighbours are the cells just
// before and after it in its own block. In a round all cells change at once: each becomes the least
// of its own height and its neighbours' heights plus 1, as they were before the round.
//
// A block has settled when a round changes nothing in it. `settled` gets the final heights, and
// rounds[block] the number of rounds that did change something in that block, which may be 0.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { BLOCK = 64 };

struct problem {
    cl_uint n;      // at least 1
    cl_mem heights; // n ints from 0 to 1,000,000, already on the device
    cl_mem settled; // n ints, on the device
    cl_mem rounds;  // a uint for each block, on the device
};

#endif
