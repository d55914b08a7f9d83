// Each group of GROUP work-items owns a block of BLOCK elements, RUN for each item; host.c defines
// all three. The last block may be short. In both kernels `in` and `out` may be the same buffer.

// Gives the sum of `mine` over the work-items before the caller. The whole group must call it.
uint sum_before(uint mine, local uint sums[GROUP])
{
    // [doubling]
    //> // TODO: Scan across the group (about 11 lines).
    //> return 0;
    const uint me = get_local_id(0);
    uint sum = mine;
    for (uint reach = 1; reach < GROUP; reach *= 2) {
        sums[me] = sum;
        barrier(CLK_LOCAL_MEM_FENCE); // this round's sums are stored before any is read
        if (me >= reach)
            sum += sums[me - reach];
        barrier(CLK_LOCAL_MEM_FENCE); // they are read before the next round overwrites them
    }
    return sum - mine;
    //<
    // [/doubling]
}

// Makes each block of `out` the exclusive scan of that block of `in`, as if it were the only one,
// and totals[g] the sum of all of block g.
kernel void scan_blocks(global const uint *in, global uint *out, uint n, global uint *totals)
{
    // [load]
    //> // TODO: Load the block into local memory (about 7 lines).
    local uint block[BLOCK], sums[GROUP];
    const uint me = get_local_id(0), start = get_group_id(0) * BLOCK;
    for (uint pass = 0; pass < RUN; pass++) {
        const uint i = pass * GROUP + me;
        block[i] = start + i < n ? in[start + i] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE); // the block is whole before it is read in runs
    //<
    // [/load]

    // [runs]
    //> // TODO: Scan it there, a run for each work-item, and store its total (about 13 lines).
    local uint *const run = block + me * RUN;
    uint run_total = 0;
    for (uint i = 0; i < RUN; i++)
        run_total += run[i];
    uint sum = sum_before(run_total, sums);
    for (uint i = 0; i < RUN; i++) {
        const uint value = run[i];
        run[i] = sum;
        sum += value;
    }
    if (me == GROUP - 1)
        totals[get_group_id(0)] = sum;
    //<
    // [/runs]

    // [store]
    //> // TODO: Store the block (about 6 lines).
    barrier(CLK_LOCAL_MEM_FENCE); // every run is scanned before other work-items store it
    for (uint pass = 0; pass < RUN; pass++) {
        const uint i = pass * GROUP + me;
        if (start + i < n)
            out[start + i] = block[i];
    }
    //<
    // [/store]
}

// Makes each element of block g of `out` that of `in` plus offsets[g].
kernel void add_offsets(global const uint *in, global uint *out, uint n, global const uint *offsets)
{
    // [offsets]
    //> // TODO: Add this group's offset to its block (about 6 lines).
    const uint offset = offsets[get_group_id(0)];
    for (uint pass = 0; pass < RUN; pass++) {
        const uint i = get_group_id(0) * BLOCK + pass * GROUP + get_local_id(0);
        if (i < n)
            out[i] = in[i] + offset;
    }
    //<
    // [/offsets]
}
