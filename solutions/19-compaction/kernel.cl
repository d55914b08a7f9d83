// Each group of GROUP work-items owns a block of BLOCK values, one for each item unless you change
// host.c. The last block may be short.

// Makes counts[g] the number of values in block g that are above the threshold.
kernel void count_blocks(global const int *values, uint n, int threshold, global uint *counts)
{
    // [count]
    //> // TODO: Count them, and store the count (about 10 lines).
    //> if (get_local_id(0) == 0)
    //>     counts[get_group_id(0)] = 0;
    local uint tally;
    const uint me = get_local_id(0), i = get_global_id(0);
    if (me == 0)
        tally = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // the tally is cleared before anyone adds to it
    if (i < n && values[i] > threshold)
        atomic_inc(&tally);
    barrier(CLK_LOCAL_MEM_FENCE); // everyone has added before it is read
    if (me == 0)
        counts[get_group_id(0)] = tally;
    //<
    // [/count]
}

// One round of the scan in host.c.
kernel void double_reach(global const uint *in, uint n, uint reach, global uint *out)
{
    const uint i = get_global_id(0);
    if (i < n)
        out[i] = in[i] + (i >= reach ? in[i - reach] : 0);
}

// Fills `kept` and count[0]. ends[g] is the number of values kept in blocks 0 to g, g included.
kernel void scatter(global const int *values, uint n, int threshold, global const uint *ends,
                    global int *kept, global uint *count)
{
    // [ranks]
    //> // TODO: Find how many values of this block are kept before this one (about 14 lines).
    local uint ranks[GROUP];
    const uint me = get_local_id(0), i = get_global_id(0), group = get_group_id(0);
    const int value = i < n ? values[i] : threshold; // which is not above itself
    const bool keep = value > threshold;

    uint so_far = keep; // this work-item's own included
    for (uint reach = 1; reach < GROUP; reach *= 2) {
        ranks[me] = so_far;
        barrier(CLK_LOCAL_MEM_FENCE); // this round's counts are stored before any is read
        if (me >= reach)
            so_far += ranks[me - reach];
        barrier(CLK_LOCAL_MEM_FENCE); // they are read before the next round overwrites them
    }
    //<
    // [/ranks]

    // [store]
    //> // TODO: Store the value in its place if it is kept, and the count once (about 5 lines).
    const uint start = group == 0 ? 0 : ends[group - 1];
    if (keep)
        kept[start + so_far - 1] = value;
    if (i == n - 1)
        *count = start + so_far;
    //<
    // [/store]
}
