// Work-groups 2m and 2m + 1, of one work-item each, are the players of match m.
// The lines are broken to fit a page.
// clang-format off
// [relaxed]
struct match {
    int seeds[2], scores[2];
};
// [/relaxed]

// Stands for a long computation.
int play(int seed)
{
    return 7 * seed;
}

// [relaxed]
kernel void relaxed(global struct match *matches, global int *finished,
                    global int *margins)
{
    const int m = get_group_id(0) / 2, side = get_group_id(0) % 2;
    matches[m].scores[side] = play(matches[m].seeds[side]);
    if (atomic_inc(&finished[m]) == 1) // expect: hand-off-order
        margins[m] = matches[m].scores[0] - matches[m].scores[1];
}
// [/relaxed]

kernel void fenced(global struct match *matches, global int *finished,
                   global int *margins)
{
    const int m = get_group_id(0) / 2, side = get_group_id(0) % 2;
    // [fenced]
    matches[m].scores[side] = play(matches[m].seeds[side]);
    mem_fence(CLK_GLOBAL_MEM_FENCE); // expect: hand-off-scope
    const int ticket = atomic_inc(&finished[m]);
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    // [/fenced]
    if (ticket == 1)
        margins[m] = matches[m].scores[0] - matches[m].scores[1];
}

// [ordered]
kernel void ordered(global struct match *matches, global atomic_int *finished,
                    global int *margins)
{
    const int m = get_group_id(0) / 2, side = get_group_id(0) % 2;
    matches[m].scores[side] = play(matches[m].seeds[side]);
    if (atomic_fetch_add_explicit(&finished[m], 1, memory_order_acq_rel,
                                  memory_scope_device) == 1)
        margins[m] = matches[m].scores[0] - matches[m].scores[1];
}
// [/ordered]
