#define BLOCK 64 // cells in a whole block, and work-items in a work-group

// Lets each block slump until it has settled, as problem.h says. A work-item carries one cell.
kernel void settle(global const int *heights, global int *settled, global uint *rounds, uint n)
{
    const size_t i = get_global_id(0), block = get_group_id(0);
    const uint cell = get_local_id(0);
    const uint count = min(n - (uint)block * BLOCK, (uint)BLOCK); // cells in this block

    //> // TODO: Load this work-item's height, if it has a cell (1 or 2 lines).
    const bool real = cell < count;
    int height = real ? heights[i] : 0;
    //<

    //> // TODO: Run rounds until one changes nothing in the whole block, and count those that
    //> // did change something (about 25 lines).
    local int tile[BLOCK];
    local int changed;
    uint round_count = 0;
    for (;;) {
        tile[cell] = height;
        if (cell == 0)
            changed = 0;
        barrier(CLK_LOCAL_MEM_FENCE); // heights are written and the flag is clear before their use

        const int before = height;
        if (real && cell > 0)
            height = min(height, tile[cell - 1] + 1);
        if (cell + 1 < count)
            height = min(height, tile[cell + 1] + 1);
        if (height != before)
            atomic_or(&changed, 1);
        barrier(CLK_LOCAL_MEM_FENCE); // the flag is final, and the tile is free for the next round

        const bool again = changed;
        barrier(CLK_LOCAL_MEM_FENCE); // everyone has read the flag before it is cleared
        if (!again)
            break;
        round_count++;
    }
    //<

    //> // TODO: Store the height, and the block's number of rounds (4 lines).
    if (real)
        settled[i] = height;
    if (cell == 0)
        rounds[block] = round_count;
    //<
}
