// Lab 09: the Hadamard transform of each block of 64 values.
//
// Cut `in` into blocks, and fill up the last with zeros. Each block then goes through six rounds,
// with strides of 1, 2, 4, 8, 16 and 32. In a round, position p of the block is paired with
// position p ^ stride. If the lower position of a pair held a and the upper held b, then the
// lower now holds a + b and the upper a - b. `out` gets every block, whole, after its last round.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { BLOCK = 64 };

struct problem {
    cl_uint n;  // at least 1
    cl_mem in;  // n ints, already on the device; small enough that no sum overflows
    cl_mem out; // n ints rounded up to whole blocks, on the device
};

#endif
