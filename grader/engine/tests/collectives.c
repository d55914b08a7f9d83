// Launches the kernels of collectives.cl.
#include "example_launch.h"

#define OPTIONS "-cl-std=CL2.0"

int main(void)
{
    LAUNCH("values", .options = OPTIONS);
    LAUNCH("features", .options = "-cl-std=CL3.0");
    LAUNCH("by_two_ids", .options = OPTIONS, .global = {8, 8}, .local = {4, 4});
    LAUNCH("until_all_are_done", .options = OPTIONS);
    LAUNCH("inside_the_guard", .options = OPTIONS);
    LAUNCH("taken_for_a_barrier", .options = OPTIONS);
    LAUNCH("from_nobody", .options = OPTIONS);
    LAUNCH("sum_of_garbage", .options = OPTIONS);
}
