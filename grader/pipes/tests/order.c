// Under inspection each of these assumptions about order is false, even at the smallest size that
// can show it. A consumer sets the result to 1 when its assumption fails.
#include "scenes.h"

int main(void)
{
    const struct scene scenes[] = {
        {"send_id", "packets_ascend", 2, 2, sizeof(cl_int), 64, 1},
        {"send_id", "packets_ascend", 2, 1, sizeof(cl_int), 64, 1},
        {"send_id", "packet_matches_item", 2, 2, sizeof(cl_int), 64, 1},
        {"send_id", "packet_matches_item", 3, 1, sizeof(cl_int), 64, 1},
        {"send_in_order", "packet_matches_item", 3, 3, sizeof(cl_int), 64, 1},
        {"send_in_order", "packet_matches_item", 3, 1, sizeof(cl_int), 64, 1},
        {"send_id", "groups_stay_together", 4, 2, sizeof(cl_int), 64, 1},
        {"send_two", "pairs_stay_together", 2, 2, sizeof(cl_int), 64, 1},
        {"send_pair", "two_reads_give_a_pair", 2, 2, sizeof(cl_int), 64, 1},
        {"send_pair", "pairs_stay_together", 32, 8, sizeof(cl_int), 64, 0}, // a promise
    };
    return PLAY(scenes);
}
