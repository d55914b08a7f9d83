// Sends a word of eight letters through a pipe, to be put into capitals.
#include <stdio.h>

#include "pipe_example.h"

enum { LETTERS = 8, GROUP = 2 };

// The kernels are beside `c_file`.
static int shout(const char *c_file, cl_uint packet_bytes)
{
    const struct pipe_example example = pipe_example_open(c_file, packet_bytes, LETTERS);
    pipe_example_launch(&example, "produce", LETTERS, GROUP);
    pipe_example_launch(&example, "consume", LETTERS, GROUP);
    for (size_t i = 0; i < LETTERS; i++)
        putchar(pipe_example_result(&example, i));
    putchar('\n');
    pipe_example_close(&example);
    return 0;
}
