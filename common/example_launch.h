// Launches a kernel of the .cl file beside the caller, for examples whose point is in the kernel:
//
//     LAUNCH("reverse", .global = {128}, .local = {64});
//
// The kernel declares the first few of these parameters:
//
//     global const int *in     ELEMENTS of them, holding 0, 1, 2...
//     global int *out          ELEMENTS, never written
//     global int *zeros        ELEMENTS, holding 0
//     local int *scratch       one for each work-item of a group
//
// With `.channels` they are instead two square RGBA images, the first filled with zeros.
#ifndef FENCELINE_EXAMPLE_LAUNCH_H
#define FENCELINE_EXAMPLE_LAUNCH_H

#include <stdbool.h>

#include "example.h"

enum { ELEMENTS = 256, IMAGE_SIDE = 8 };

struct example_launch {
    const char *kernel, *options;
    size_t global[3], local[3]; // by default ELEMENTS, in groups of 64
    cl_mem_flags out_flags;     // by default CL_MEM_READ_WRITE
    cl_channel_type channels;
    bool in_place; // the second parameter is the first again
};

#define LAUNCH(...) example_launch(__FILE__, (struct example_launch){.kernel = __VA_ARGS__})
void example_launch(const char *c_file, struct example_launch launch);

#endif
