// One step of each rule in problem.h. A work-group computes TILE_WIDTH by TILE_HEIGHT cells, one
// for each work-item; host.c defines both.
#define ROWS (TILE_HEIGHT + 2)
#define COLUMNS (TILE_WIDTH + 2)
#define ONE_TILE __attribute__((reqd_work_group_size(TILE_WIDTH, TILE_HEIGHT, 1)))

// Fills `tile` with the group's cells and a halo one cell thick, using 0 outside the grid. Every
// work-item of the group must call it, and may read any of the tile afterwards.
void load_tile(local float tile[ROWS][COLUMNS], global const float *grid, int width, int height)
{
    // [load]
    //> // TODO: Share the loading among the group's work-items (about 10 lines).
    const int left = (int)get_group_id(0) * TILE_WIDTH - 1;
    const int top = (int)get_group_id(1) * TILE_HEIGHT - 1;
    const int me = get_local_id(1) * TILE_WIDTH + get_local_id(0);
    for (int i = me; i < ROWS * COLUMNS; i += TILE_WIDTH * TILE_HEIGHT) {
        const int row = i / COLUMNS, column = i % COLUMNS;
        const int x = left + column, y = top + row;
        const bool inside = x >= 0 && x < width && y >= 0 && y < height;
        tile[row][column] = inside ? grid[y * width + x] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE); // tile and halo are whole before anyone reads a neighbour
    //<
    // [/load]
}

ONE_TILE kernel void life(global const float *in, global float *out, int width, int height)
{
    local float tile[ROWS][COLUMNS];
    load_tile(tile, in, width, height);

    // [life]
    //> // TODO: Compute this work-item's cell from the tile, if it has one (about 10 lines).
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    const int row = get_local_id(1) + 1, column = get_local_id(0) + 1;
    const float self = tile[row][column];
    float around = -self;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++)
            around += tile[row + down][column + across];
    out[y * width + x] = around == 3 || (around == 2 && self == 1);
    //<
    // [/life]
}

ONE_TILE kernel void laplace(global const float *in, global float *out, int width, int height)
{
    local float tile[ROWS][COLUMNS];
    load_tile(tile, in, width, height);

    // [laplace]
    //> // TODO: The same, for the mean of four neighbours (about 6 lines).
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    const int row = get_local_id(1) + 1, column = get_local_id(0) + 1;
    const float vertical = tile[row - 1][column] + tile[row + 1][column];
    const float horizontal = tile[row][column - 1] + tile[row][column + 1];
    out[y * width + x] = 0.25f * (vertical + horizontal);
    //<
    // [/laplace]
}
