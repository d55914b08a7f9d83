// Lab 26: a stream of n words must go through the kernel `scramble`, and come out in order.
//
// The stream may be far larger than the device's memory, and the host is not to hold it all
// either. Take it a chunk at a time, and leave each chunk's transfers free to overlap the kernel of
// another. `fetch` and `store` are like fread and fwrite: each goes on from where it left off, and
// has finished with your memory when it returns.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

struct problem {
    cl_uint n;   // at least 1
    cl_uint key; // for the kernel

    // Gives the next `most` words of the input, or as many as are left, and returns their number.
    size_t (*fetch)(cl_uint *words, size_t most);

    // Takes the next `count` words of the output.
    void (*store)(const cl_uint *words, size_t count);

    cl_uint *input, *output; // the application's own: null by the time that `run` is called
};

#endif
