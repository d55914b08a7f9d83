// Launches the kernels of control.cl.
#include "example_launch.h"

int main(void)
{
    LAUNCH("both_arms");
    LAUNCH("both_arms_by_a_helper");
    LAUNCH("different_turns");
    LAUNCH("ragged_loop");
    LAUNCH("different_flags");
    LAUNCH("barrier_of_atomics");
    LAUNCH("earlier_group");
    LAUNCH("earlier_ticket");
    LAUNCH("whole_group_waits");
    LAUNCH("spin_lock");
    LAUNCH("later_item");
    LAUNCH("stride_of_zero");
    LAUNCH("barrier_inside_the_guard");
}
