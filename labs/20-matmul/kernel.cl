// c = a b, where a is m by k and b is k by n. A work-group makes a tile of c, TILE by TILE, which
// host.c defines. Dimension 0 runs along the rows, so it numbers the columns.

__attribute__((reqd_work_group_size(TILE, TILE, 1))) kernel void
multiply(global const float *a, global const float *b, global float *c, uint m, uint n, uint k)
{
    // TODO: Add up this work-item's terms, from one pair of tiles after another (about 14 lines).

    // TODO: Store the sum, if this work-item has an element of c (2 lines).
}
