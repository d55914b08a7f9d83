// Launches the kernels of hand_off.cl.
#include "example_launch.h"

#define OPTIONS "-cl-std=CL3.0"

int main(void)
{
    LAUNCH("through_barriers", .options = OPTIONS);
    LAUNCH("through_fences", .options = OPTIONS);
    LAUNCH("through_wide_barriers", .options = OPTIONS);
    LAUNCH("every_item_signals", .options = OPTIONS);
    LAUNCH("release_then_a_separate_acquire", .options = OPTIONS);
    LAUNCH("two_levels", .options = OPTIONS);
    LAUNCH("within_a_group", .options = OPTIONS);
    LAUNCH("retry_loop", .options = OPTIONS);
    LAUNCH("no_barrier_before", .options = OPTIONS);
    LAUNCH("local_barrier_after", .options = OPTIONS);
    LAUNCH("no_acquire", .options = OPTIONS);
    LAUNCH("old_atomic_and_fence", .options = OPTIONS);
    LAUNCH("group_scope", .options = OPTIONS);
    LAUNCH("waits_properly_ordered", .options = OPTIONS);
    LAUNCH("one_of_many_is_late", .options = OPTIONS);
    LAUNCH("every_defined_order", .options = OPTIONS);
    LAUNCH("store_that_acquires", .options = OPTIONS);
    LAUNCH("load_that_releases", .options = OPTIONS);
    LAUNCH("failure_that_releases", .options = OPTIONS);
    LAUNCH("scope_of_one_item", .options = OPTIONS);
}
