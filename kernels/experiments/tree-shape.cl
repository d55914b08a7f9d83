// Three ways for a work-group to find the highest of its GROUP values. GROUP is a power of two.

uint load(local int *best, global const int *values)
{
    best[get_local_id(0)] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE); // every value is there before any is compared
    return get_local_id(0);
}

kernel void alone(global const int *values, global int *highest)
{
    local int best[GROUP];
    if (load(best, values) != 0)
        return;
    int so_far = best[0];
    for (uint i = 1; i < GROUP; i++)
        so_far = max(so_far, best[i]);
    highest[get_group_id(0)] = so_far;
}

kernel void spread(global const int *values, global int *highest)
{
    local int best[GROUP];
    const uint me = load(best, values);
    // [spread]
    for (uint gap = 1; gap < GROUP; gap *= 2) {
        if (me % (2 * gap) == 0)
            best[me] = max(best[me], best[me + gap]);
        barrier(CLK_LOCAL_MEM_FENCE); // this round's winners are stored before the next
    }
    // [/spread]
    if (me == 0)
        highest[get_group_id(0)] = best[0];
}

kernel void folded(global const int *values, global int *highest)
{
    local int best[GROUP];
    const uint me = load(best, values);
    for (uint gap = GROUP / 2; gap > 0; gap /= 2) {
        if (me < gap)
            best[me] = max(best[me], best[me + gap]);
        barrier(CLK_LOCAL_MEM_FENCE); // this round's winners are stored before the next
    }
    if (me == 0)
        highest[get_group_id(0)] = best[0];
}
