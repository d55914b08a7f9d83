// Each group of GROUP work-items owns a block of BLOCK values, one for each item unless you change
// host.c. The last block may be short.

// Makes counts[g] the number of values in block g that are above the threshold.
kernel void count_blocks(global const int *values, uint n, int threshold, global uint *counts)
{
    // TODO: Count them, and store the count (about 10 lines).
    if (get_local_id(0) == 0)
        counts[get_group_id(0)] = 0;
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
    // TODO: Find how many values of this block are kept before this one (about 14 lines).

    // TODO: Store the value in its place if it is kept, and the count once (about 5 lines).
}
