// Each work-item reserves one packet, and tries to choose its place in the pipe.
#include "pipe_example.h"

int main(void)
{
    const struct pipe_example example = PIPE_EXAMPLE_OPEN(sizeof(cl_int), 4);
    pipe_example_launch(&example, "place", 4, 4);
    MUST(clFinish(example.base.queue));
    pipe_example_close(&example);
    return 0;
}
