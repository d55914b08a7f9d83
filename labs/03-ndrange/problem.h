// Lab 03: the torque on each magnet of a lattice, in a field that varies from site to site.
//
//     field(x, y, z)  = terms[0] + x * terms[1] + y * terms[2] + z * terms[3]
//     torque(x, y, z) = cross(moment(x, y, z), field(x, y, z))
//
// All of these are 3-vectors. In `moment` and `torque` a site is three floats with no padding,
// and the sites are in order with x changing fastest and z slowest.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { TERMS = 4, DEVICES = 7, DEVICE_COLUMNS = 4, GROUP_COLUMNS = 3 };

struct problem {
    cl_uint nx, ny, nz;    // each at least 1
    float terms[TERMS][3]; // the kernel must get these through a `constant` pointer
    cl_mem moment, torque; // 3 * nx * ny * nz floats each, on the device

    // For app.c, which tries your choose_group on other devices' limits.
    const cl_uint *devices; // a row for each: the limit for a group, then for x, y and z
    cl_uint *groups;        // a row for each: the local size that you chose
};

struct limits {
    size_t group;    // the most work-items in a work-group of this kernel
    size_t sizes[3]; // the most along each dimension
};

// You write this. It gives a local size that is within the limits, and has at least 32 work-items
// if they allow that many.
void choose_group(const struct limits *limits, size_t local[3]);

#endif
