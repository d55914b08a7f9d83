// Two launches send a packet each.
#include "pipe_example.h"

int main(void)
{
    const struct pipe_example example = PIPE_EXAMPLE_OPEN(sizeof(cl_int), 2);
    pipe_example_launch(&example, "first", 1, 1);
    pipe_example_launch(&example, "second", 1, 1);
    pipe_example_launch(&example, "consume", 2, 1);
    const cl_int result = pipe_example_result(&example, 0);
    pipe_example_close(&example);
    return result != 2;
}
