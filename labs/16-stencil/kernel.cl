// One step of each rule in problem.h. A work-group computes TILE_WIDTH by TILE_HEIGHT cells, one
// for each work-item; host.c defines both.
#define ROWS (TILE_HEIGHT + 2)
#define COLUMNS (TILE_WIDTH + 2)
#define ONE_TILE __attribute__((reqd_work_group_size(TILE_WIDTH, TILE_HEIGHT, 1)))

// Fills `tile` with the group's cells and a halo one cell thick, using 0 outside the grid. Every
// work-item of the group must call it, and may read any of the tile afterwards.
void load_tile(local float tile[ROWS][COLUMNS], global const float *grid, int width, int height)
{
    // TODO: Share the loading among the group's work-items (about 10 lines).
}

ONE_TILE kernel void life(global const float *in, global float *out, int width, int height)
{
    local float tile[ROWS][COLUMNS];
    load_tile(tile, in, width, height);

    // TODO: Compute this work-item's cell from the tile, if it has one (about 10 lines).
}

ONE_TILE kernel void laplace(global const float *in, global float *out, int width, int height)
{
    local float tile[ROWS][COLUMNS];
    load_tile(tile, in, width, height);

    // TODO: The same, for the mean of four neighbours (about 6 lines).
}
