// Shares the n floats of `in` among all the work-items, of which there may be more than n or far
// fewer. Work-group g leaves the sum of its share in out[g]. `scratch` has a float for each item.
kernel void sum(global const float *in, uint n, global float *out, local float *scratch)
{
    // [share]
    //> // TODO: Put the sum of this work-item's share in its slot of `scratch` (about 5 lines).
    const uint me = get_local_id(0);
    float mine = 0;
    for (uint i = get_global_id(0); i < n; i += get_global_size(0))
        mine += in[i];
    scratch[me] = mine;
    //<
    // [/share]

    // [tree]
    //> // TODO: Add up the slots as a tree, for any size of group, and store the sum (about 9 lines).
    for (uint live = get_local_size(0); live > 1;) {
        barrier(CLK_LOCAL_MEM_FENCE); // the live sums are all stored before any is read
        const uint kept = (live + 1) / 2;
        if (me + kept < live)
            scratch[me] += scratch[me + kept];
        live = kept;
    }
    if (me == 0)
        out[get_group_id(0)] = scratch[0];
    //<
    // [/tree]
}
