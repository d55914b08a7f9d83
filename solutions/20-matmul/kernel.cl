// c = a b, where a is m by k and b is k by n. A work-group makes a tile of c, TILE by TILE, which
// host.c defines. Dimension 0 runs along the rows, so it numbers the columns.

__attribute__((reqd_work_group_size(TILE, TILE, 1))) kernel void
multiply(global const float *a, global const float *b, global float *c, uint m, uint n, uint k)
{
    // [march]
    //> // TODO: Add up this work-item's terms, from one pair of tiles after another (about 14 lines).
    local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    const uint x = get_local_id(0), y = get_local_id(1);
    const uint column = get_global_id(0), row = get_global_id(1);

    float sum = 0;
    for (uint first = 0; first < k; first += TILE) {
        a_tile[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
        b_tile[y][x] = first + y < k && column < n ? b[(first + y) * n + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE); // both tiles are whole before anyone reads them

        for (uint i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        barrier(CLK_LOCAL_MEM_FENCE); // everyone has read them before the next pair is loaded
    }
    //<
    // [/march]

    // [store]
    //> // TODO: Store the sum, if this work-item has an element of c (2 lines).
    if (row < m && column < n)
        c[row * n + column] = sum;
    //<
    // [/store]
}
