// The even work-items of each group send a packet.
#include "pipe_example.h"

int main(void)
{
    const struct pipe_example example = PIPE_EXAMPLE_OPEN(sizeof(cl_int), 4);
    pipe_example_launch(&example, "produce", 8, 4);
    pipe_example_launch(&example, "consume", 8, 4);
    const cl_int result = pipe_example_result(&example, 0);
    pipe_example_close(&example);
    return result != 4;
}
