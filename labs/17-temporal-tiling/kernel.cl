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
    // TODO: Load the group's tile into local memory (about 7 lines).

    // TODO: Take the steps there, on the cells that can still be right (about 12 lines).

    // TODO: Store the core, as far as it lies in the grid (about 7 lines).
}
