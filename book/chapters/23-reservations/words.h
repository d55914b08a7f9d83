// Sends the 16 letters of four words through a pipe, and prints them as they come out.
#include <stdio.h>

#include "pipe_example.h"

enum { LETTERS = 16 };

// The kernels are beside `c_file`. Its `speak` is launched with these sizes.
static int converse(const char *c_file, size_t items, size_t group)
{
    const struct pipe_example example = pipe_example_open(c_file, sizeof(cl_char), LETTERS);
    pipe_example_launch(&example, "speak", items, group);
    pipe_example_launch(&example, "listen", 1, 1);
    for (size_t i = 0; i < LETTERS; i++)
        putchar(pipe_example_result(&example, i));
    putchar('\n');
    pipe_example_close(&example);
    return 0;
}
