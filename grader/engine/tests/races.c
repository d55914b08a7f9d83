// Launches the kernels of races.cl.
#include "example_launch.h"

int main(void)
{
    LAUNCH("reuse_without_barrier");
    LAUNCH("fence_for_barrier");
    LAUNCH("global_flag_for_local");
    LAUNCH("same_value");
    LAUNCH("groups_on_a_diagonal", .global = {8, 8}, .local = {4, 4});
    LAUNCH("groups_in_depth", .global = {4, 4, 2}, .local = {2, 2, 1});
    LAUNCH("barrier_across_groups");
    LAUNCH("reset_in_the_launch");
    LAUNCH("one_byte_of_a_word");
    LAUNCH("in_place", .in_place = true);
    LAUNCH("bins_not_yet_clear");
    LAUNCH("read_before_the_wait");
    LAUNCH("copy_before_the_barrier");
    LAUNCH("stop_flag_overwritten");
    LAUNCH("one_pixel", .global = {8, 8}, .local = {4, 4}, .channels = CL_UNORM_INT8);
    LAUNCH("named_lane");
    LAUNCH("whole_vector_copied");
    LAUNCH("counts_beside_a_key");
    LAUNCH("after_a_line_directive");
}
