// Eight work-items each send their id, and one reads them all.
#include <stdio.h>

#include "pipe_example.h"

int main(void)
{
    const struct pipe_example example = PIPE_EXAMPLE_OPEN(sizeof(cl_int), 8);
    pipe_example_launch(&example, "announce", 8, 8);
    pipe_example_launch(&example, "listen", 1, 1);
    for (size_t i = 0; i < 8; i++)
        printf("%d%c", pipe_example_result(&example, i), i < 7 ? ' ' : '\n');
    pipe_example_close(&example);
    return 0;
}
