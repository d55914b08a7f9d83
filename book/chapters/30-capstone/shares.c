// Each work-item asks a work-group reservation for its own share.
#include "pipe_example.h"

int main(void)
{
    const struct pipe_example example = PIPE_EXAMPLE_OPEN(sizeof(cl_int), 16);
    pipe_example_launch(&example, "send_odd", 8, 8);
    MUST(clFinish(example.base.queue));
    pipe_example_close(&example);
    return 0;
}
