// Eight packets for a pipe of three. Without the checks this program never ends.
#include "pipe_example.h"

int main(void)
{
    const struct pipe_example example = PIPE_EXAMPLE_OPEN(sizeof(cl_int), 3);
    pipe_example_launch(&example, "insist", 8, 4);
    MUST(clFinish(example.base.queue));
    pipe_example_close(&example);
    return 0;
}
