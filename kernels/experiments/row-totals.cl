// Running totals along rows of DAYS readings. A work-item has a row, and a group has DAYS rows.
#define DAYS 32

// [direct]
kernel void direct(global const int *rain, global int *totals)
{
    const uint first = get_global_id(0) * DAYS;
    int so_far = 0;
    for (uint day = 0; day < DAYS; day++) {
        so_far += rain[first + day];
        totals[first + day] = so_far;
    }
}
// [/direct]

// The host defines PADDING.
// [tiled]
kernel void tiled(global const int *rain, global int *totals)
{
    local int tile[DAYS][DAYS + PADDING];
    const uint me = get_local_id(0), first = get_group_id(0) * DAYS * DAYS;
    for (uint row = 0; row < DAYS; row++)
        tile[row][me] = rain[first + row * DAYS + me];
    barrier(CLK_LOCAL_MEM_FENCE); // every row is whole before its owner reads it

    for (uint day = 1; day < DAYS; day++)
        tile[me][day] += tile[me][day - 1];
    barrier(CLK_LOCAL_MEM_FENCE); // every row is summed before the others store it

    for (uint row = 0; row < DAYS; row++)
        totals[first + row * DAYS + me] = tile[row][me];
}
// [/tiled]
