// Transposes `in`, which has `height` rows of `width`, into `out`, which has `width` rows of
// `height`. A group of TILE by ROWS work-items moves one tile of TILE by TILE; host.c defines both.

//> // TODO: Declare the size of work-group that the kernel needs (1 line).
// clang-format off
__attribute__((reqd_work_group_size(TILE, ROWS, 1)))
//<
kernel void transpose(global const float *in, global float *out, uint width, uint height)
{
    // [load]
    //> // TODO: Load this group's tile into local memory, along the rows of `in` (about 8 lines).
    // clang-format on
    local float tile[TILE][TILE + 1]; // the spare column puts each row one bank further on
    const uint lane = get_local_id(0);
    const uint left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

    for (uint pass = 0; pass < TILE / ROWS; pass++) {
        const uint row = pass * ROWS + get_local_id(1);
        if (left + lane < width && top + row < height)
            tile[row][lane] = in[(top + row) * width + left + lane];
    }
    //<
    // [/load]

    // [store]
    //> // TODO: Store it transposed, along the rows of `out` (about 6 lines).
    barrier(CLK_LOCAL_MEM_FENCE); // the tile is whole before anyone reads a column of it

    for (uint pass = 0; pass < TILE / ROWS; pass++) {
        const uint column = pass * ROWS + get_local_id(1);
        if (top + lane < height && left + column < width)
            out[(left + column) * height + top + lane] = tile[lane][column];
    }
    //<
    // [/store]
}
