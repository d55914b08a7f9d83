// Right programs that a careless check would fail.
#include "scenes.h"

int main(void)
{
    const struct scene scenes[] = {
        {"id_in_local_memory", "drain_by_groups", 128, 64, sizeof(cl_int), 128, 128},
        {"one_item_reserves_for_all", "drain_by_count", 12, 4, sizeof(cl_int), 12, 12},
        {"send_zeros", "drain_to_the_end_mark", 1, 1, sizeof(cl_int), 200, 199},
        {"leave_a_gap", "skip_the_gap", 8, 4, sizeof(cl_int), 8, 4},
        {"send_padded", "try_a_hundred_times", 6, 3, 2 * sizeof(cl_int), 5, 6},
        {"both_kinds_in_turn", "drain_by_count", 8, 4, sizeof(cl_int), 16, 16},
        {"filter_by_groups", "drain_in_shrinking_blocks", 96, 16, sizeof(cl_int), 32, 1320},
    };
    return PLAY(scenes);
}
