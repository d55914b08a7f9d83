// Launches the kernels of memory.cl.
#include "example_launch.h"

int main(void)
{
    LAUNCH("before_the_start");
    LAUNCH("past_the_row");
    LAUNCH("past_the_local_argument");
    LAUNCH("past_the_private_array");
    LAUNCH("vector_over_the_end");
    LAUNCH("past_the_image", .global = {8, 8}, .local = {4, 4}, .channels = CL_UNORM_INT8);
    LAUNCH("filtered_integers", .global = {8, 8}, .local = {4, 4}, .channels = CL_UNORM_INT8);
    LAUNCH("tail_of_the_tile");
    LAUNCH("left_by_the_last_group");
    LAUNCH("atomic_on_garbage");
    LAUNCH("set_in_one_arm");
    LAUNCH("unset_lane");
    LAUNCH("greatest_of_garbage");
    LAUNCH("store_decided_by_garbage");
    LAUNCH("garbage_shuffled_in");
    LAUNCH("garbage_crossed_in");
    LAUNCH("garbage_normalised_in");
    LAUNCH("garbage_carried_up");
    LAUNCH("garbage_printed");
    LAUNCH("struct_from_an_odd_place");
    LAUNCH("left_by_the_last_turn");
    LAUNCH("left_by_the_last_call");
}
