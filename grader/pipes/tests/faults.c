// The forms of each fault that the examples in book/findings do not show.
#include "scenes.h"

static void use_the_wrong_pipe(void)
{
    const struct pipe_example example = PIPE_EXAMPLE_OPEN(sizeof(cl_int), 4);
    cl_mem other = clCreatePipe(example.base.context, 0, sizeof(cl_int), 4, NULL, NULL);
    cl_kernel kernel = EXAMPLE_KERNEL(&example.base, "wrong_pipe", "-cl-std=CL3.0");
    MUST(clSetKernelArg(kernel, 0, sizeof(cl_mem), &example.pipe));
    MUST(clSetKernelArg(kernel, 1, sizeof(cl_mem), &other));
    MUST(clEnqueueNDRangeKernel(example.base.queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL,
                                NULL));
    MUST(clReleaseKernel(kernel));
    MUST(clReleaseMemObject(other));
    pipe_example_close(&example);
}

int main(void)
{
    const struct scene scenes[] = {
        {"commit_without_barrier", NULL, 4, 4, sizeof(cl_int), 8, 0},
        {"everyone_commits", NULL, 4, 4, sizeof(cl_int), 8, 0},
        {"null_id", NULL, 1, 1, sizeof(cl_int), 8, 0},
        {"narrow_gap", NULL, 1, 1, sizeof(cl_uchar), 8, 0},
        {"wait_for_room", NULL, 4, 2, sizeof(cl_int), 3, 0},
        {NULL, "wait_by_count", 4, 2, sizeof(cl_int), 8, 0},
        {NULL, "wait_together", 4, 2, sizeof(cl_int), 8, 0},
        {NULL, "use_what_was_not_read", 4, 2, sizeof(cl_int), 8, 0},
        {"reservation_as_barrier", NULL, 4, 4, sizeof(cl_int), 8, 0},
        {"two_for_the_group", NULL, 4, 4, sizeof(cl_int), 8, 0},
        {"own_within_the_groups", NULL, 4, 4, sizeof(cl_int), 8, 0},
        {"groups_within_an_own", NULL, 4, 4, sizeof(cl_int), 8, 0},
        {"index_by_id", "place_by_packet", 4, 4, sizeof(cl_int), 8, 0},
        {"leave_early", NULL, 4, 4, sizeof(cl_int), 8, 0},
    };
    use_the_wrong_pipe();
    return PLAY(scenes);
}
