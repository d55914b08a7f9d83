// Lab 13: advances a lattice of little magnets by `steps` steps of Heun's method, in place.
//
// The cell (x, y, z) is element (z * ny + y) * nx + x, and holds a vector. The lattice wraps round,
// so every cell has six neighbours. For a whole field f, slope(f) at a cell is the cross product of
// the cell's vector with the sum of its neighbours'. One step is, for every cell,
//
//     guess = field + dt * slope(field)
//     field = (field + guess + dt * slope(guess)) / 2
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

struct problem {
    cl_uint nx, ny, nz; // each at least 1, and their product below 2^31
    cl_uint steps;      // at least 1
    float dt;
    cl_mem field; // nx * ny * nz float4s whose w is 0, already on the device; readable and writable
};

#endif
