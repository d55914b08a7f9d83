#define BLOCK 64 // cells in a whole block, and work-items in a work-group

// Lets each block slump until it has settled, as problem.h says. A work-item carries one cell.
kernel void settle(global const int *heights, global int *settled, global uint *rounds, uint n)
{
    const size_t i = get_global_id(0), block = get_group_id(0);
    const uint cell = get_local_id(0);
    const uint count = min(n - (uint)block * BLOCK, (uint)BLOCK); // cells in this block

    // TODO: Load this work-item's height, if it has a cell (1 or 2 lines).

    // TODO: Run rounds until one changes nothing in the whole block, and count those that
    // did change something (about 25 lines).

    // TODO: Store the height, and the block's number of rounds (4 lines).
}
