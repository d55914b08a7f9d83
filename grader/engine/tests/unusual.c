// Launches the kernels of unusual.cl.
#include "example_launch.h"

#define OPTIONS "-D FROM_OPTIONS=3*4 -cl-mad-enable -cl-fast-relaxed-math -g"

int main(void)
{
    LAUNCH("neighbouring_bytes_and_lanes", .options = OPTIONS);
    LAUNCH("garbage_chosen_between", .options = OPTIONS);
    LAUNCH("garbage_ignored", .options = OPTIONS);
    LAUNCH("padding", .options = OPTIONS);
    LAUNCH("uniform_branches", .options = OPTIONS);
    LAUNCH("one_item_counts", .options = OPTIONS);
    LAUNCH("float_sum", .options = OPTIONS);
    LAUNCH("guess_again", .options = OPTIONS);
    LAUNCH("work_queue", .options = OPTIONS);
    LAUNCH("gives_up_early", .options = OPTIONS);
    LAUNCH("open_addressing", .options = OPTIONS);
    LAUNCH("double_buffered_copies", .options = OPTIONS);
    LAUNCH("arithmetic", .options = OPTIONS);
    LAUNCH("calls_a_kernel", .options = OPTIONS);
    LAUNCH("samples_past_the_edge", .options = OPTIONS, .global = {8, 8}, .local = {4, 4},
           .channels = CL_UNORM_INT8);
    LAUNCH("reads_the_other_lanes", .options = OPTIONS);
    LAUNCH("lane_in_a_packed_struct", .options = OPTIONS);
    LAUNCH("garbage_bytes_masked", .options = OPTIONS);
    LAUNCH("garbage_lanes_left_out", .options = OPTIONS);
    LAUNCH("declared_on_each_turn", .options = OPTIONS);
    LAUNCH("sees_its_line_number", .options = OPTIONS);
}
