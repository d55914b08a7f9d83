// A group of TILE by ROWS work-items loads TILE by TILE cells, takes from 1 to DEPTH steps on them,
// and stores the CORE by CORE cells in the middle. host.c defines all four.

// Whether a cell of the tile is at least `margin` cells away from each of its edges.
bool inside(uint row, uint column, uint margin)
{
    return min(row, column) >= margin && max(row, column) < TILE - margin;
}

// The grid's row or column for place `i` of the tile of group number `group`. `size` is the grid's
// height or width.
uint wrapped(uint group, uint i, uint size)
{
    return (group * CORE + i + DEPTH * (size - 1)) % size; // less DEPTH, but never below zero
}

__attribute__((reqd_work_group_size(TILE, ROWS, 1))) kernel void
advance(global const uint *in, global uint *out, uint width, uint height, uint steps)
{
    // [load]
    //> // TODO: Load the group's tile into local memory (about 7 lines).
    local uint tiles[2][TILE][TILE]; // the cells after s steps are in tiles[s % 2]
    const uint column = get_local_id(0), first_row = get_local_id(1);
    const uint x = wrapped(get_group_id(0), column, width);
    for (uint pass = 0; pass < TILE / ROWS; pass++) {
        const uint row = pass * ROWS + first_row;
        tiles[0][row][column] = in[wrapped(get_group_id(1), row, height) * width + x];
    }
    //<
    // [/load]

    // [steps]
    //> // TODO: Take the steps there, on the cells that can still be right (about 12 lines).
    for (uint done = 0; done < steps; done++) {
        // The last step is whole before this one reads it, and nobody still reads the step
        // before that, which this one overwrites.
        barrier(CLK_LOCAL_MEM_FENCE);
        local uint(*const old)[TILE] = tiles[done % 2], (*const next)[TILE] = tiles[1 - done % 2];
        for (uint pass = 0; pass < TILE / ROWS; pass++) {
            const uint row = pass * ROWS + first_row;
            if (inside(row, column, done + 1))
                next[row][column] = old[row - 1][column] + old[row][column - 1] + old[row][column] +
                                    old[row][column + 1] + old[row + 1][column];
        }
    }
    //<
    // [/steps]

    // [store]
    //> // TODO: Store the core, as far as it lies in the grid (about 7 lines).
    const uint out_x = get_group_id(0) * CORE + column - DEPTH;
    for (uint pass = 0; pass < TILE / ROWS; pass++) {
        const uint row = pass * ROWS + first_row;
        const uint out_y = get_group_id(1) * CORE + row - DEPTH;
        if (inside(row, column, DEPTH) && out_x < width && out_y < height)
            out[out_y * width + out_x] = tiles[steps % 2][row][column];
    }
    //<
    // [/store]
}
