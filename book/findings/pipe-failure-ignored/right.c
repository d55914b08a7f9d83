// Eight work-items read from a pipe that holds six packets.
#include "pipe_example.h"

int main(void)
{
    const struct pipe_example example = PIPE_EXAMPLE_OPEN(sizeof(cl_int), 8);
    pipe_example_launch(&example, "produce", 6, 2);
    pipe_example_launch(&example, "consume", 8, 4);
    const cl_int result = pipe_example_result(&example, 0);
    pipe_example_close(&example);
    return result != 6;
}
