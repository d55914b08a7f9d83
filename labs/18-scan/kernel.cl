// Each group of GROUP work-items owns a block of BLOCK elements, RUN for each item; host.c defines
// all three. The last block may be short. In both kernels `in` and `out` may be the same buffer.

// Gives the sum of `mine` over the work-items before the caller. The whole group must call it.
uint sum_before(uint mine, local uint sums[GROUP])
{
    // TODO: Scan across the group (about 11 lines).
    return 0;
}

// Makes each block of `out` the exclusive scan of that block of `in`, as if it were the only one,
// and totals[g] the sum of all of block g.
kernel void scan_blocks(global const uint *in, global uint *out, uint n, global uint *totals)
{
    // TODO: Load the block into local memory (about 7 lines).

    // TODO: Scan it there, a run for each work-item, and store its total (about 13 lines).

    // TODO: Store the block (about 6 lines).
}

// Makes each element of block g of `out` that of `in` plus offsets[g].
kernel void add_offsets(global const uint *in, global uint *out, uint n, global const uint *offsets)
{
    // TODO: Add this group's offset to its block (about 6 lines).
}
