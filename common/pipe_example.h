// The host's side of the examples and test programs about pipes, on top of example.h: one pipe,
// one buffer, and the kernels of the .cl file beside the calling .c file.
#ifndef FENCELINE_PIPE_EXAMPLE_H
#define FENCELINE_PIPE_EXAMPLE_H

#include "example.h"

enum { PIPE_EXAMPLE_INTS = 256 };

struct pipe_example {
    struct example base;
    const char *c_file;
    cl_mem pipe;
    cl_mem data; // PIPE_EXAMPLE_INTS ints, zeros at first
};

#define PIPE_EXAMPLE_OPEN(packet_bytes, max_packets)                                               \
    pipe_example_open(__FILE__, packet_bytes, max_packets)
struct pipe_example pipe_example_open(const char *c_file, cl_uint packet_bytes,
                                      cl_uint max_packets);

// Enqueues a kernel. Each of its pipe parameters gets the pipe, and any other gets the data.
void pipe_example_launch(const struct pipe_example *example, const char *name, size_t items,
                         size_t group);

// Waits for the kernels, and gives one int of the data.
cl_int pipe_example_result(const struct pipe_example *example, size_t index);

void pipe_example_close(const struct pipe_example *example);

#endif
