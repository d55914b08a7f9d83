// An exclusive scan that reads the values twice and writes once. Each work-group owns a stretch of
// `blocks` blocks. A block is LOADS quads, of four values, for each of GROUP work-items; host.c
// defines both.

#define QUADS (GROUP * LOADS) // in a block
#define ROWS 32               // the quads' totals are scanned as a table with this many rows
#define COLUMNS (QUADS / ROWS)

// Values beyond the end are zeros.
uint4 load_quad(global const uint *values, uint n, uint quad)
{
    const uint i = 4 * quad;
    if (i + 4 <= n)
        return ((global const uint4 *)values)[quad];
    return (uint4)(i < n ? values[i] : 0, i + 1 < n ? values[i + 1] : 0,
                   i + 2 < n ? values[i + 2] : 0, 0);
}

void store_quad(global uint *sums, uint n, uint quad, uint4 four)
{
    const uint i = 4 * quad;
    if (i + 4 <= n) {
        ((global uint4 *)sums)[quad] = four;
        return;
    }
    if (i < n)
        sums[i] = four.x;
    if (i + 1 < n)
        sums[i + 1] = four.y;
    if (i + 2 < n)
        sums[i + 2] = four.z;
}

// [load]
// One test for a whole block leaves its loads free to start together.
void load_block(global const uint *values, uint n, uint block, uint4 quads[LOADS])
{
    const uint first = block * QUADS + get_local_id(0);
    if ((block + 1) * QUADS * 4 <= n) {
#pragma unroll
        for (uint load = 0; load < LOADS; load++)
            quads[load] = ((global const uint4 *)values)[first + load * GROUP];
    } else {
#pragma unroll
        for (uint load = 0; load < LOADS; load++)
            quads[load] = load_quad(values, n, first + load * GROUP);
    }
}
// [/load]

uint total_of(uint4 quad)
{
    return quad.x + quad.y + quad.z + quad.w;
}

// Gives every work-item the sum of `mine` over the group. The whole group must call it, once.
uint group_total(uint mine, local uint scratch[GROUP])
{
    const uint me = get_local_id(0);
    scratch[me] = mine;
    barrier(CLK_LOCAL_MEM_FENCE); // all are stored before the first wave adds them up
    if (me < ROWS) {
        for (uint i = ROWS; i < GROUP; i += ROWS)
            mine += scratch[me + i];
        scratch[me] = mine;
    }
    barrier(CLK_LOCAL_MEM_FENCE); // its sums are stored before everyone reads them
    uint total = 0;
    for (uint i = 0; i < ROWS; i++)
        total += scratch[i];
    return total;
}

// [totals]
__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
add_stretches(global const uint *values, uint n, uint blocks, global uint *totals)
{
    local uint scratch[GROUP];
    uint mine = 0;
    for (uint left = blocks; left > 0; left--) { // backwards, to leave the start in the cache
        uint4 quads[LOADS];
        load_block(values, n, get_group_id(0) * blocks + left - 1, quads);
#pragma unroll
        for (uint load = 0; load < LOADS; load++)
            mine += total_of(quads[load]);
    }
    const uint total = group_total(mine, scratch);
    if (get_local_id(0) == 0)
        totals[get_group_id(0)] = total;
}
// [/totals]

// [table]
struct table {
    uint cells[ROWS][COLUMNS + 1]; // the spare column puts each row one bank further on
    uint row_totals[ROWS];
    uint above[ROWS + 1]; // the total of the rows above each row, and last of them all
};

// Makes each cell the sum of those to its left, and fills in `above`. The whole group must call it.
void scan_table(local struct table *table)
{
    const uint me = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE); // every cell is stored before its row is scanned
    if (me < ROWS) {
        uint sum = 0;
#pragma unroll
        for (uint column = 0; column < COLUMNS; column++) {
            const uint cell = table->cells[me][column];
            table->cells[me][column] = sum;
            sum += cell;
        }
        table->row_totals[me] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE); // every row's total is stored before they are added up
    if (me == 0) {
        uint sum = 0;
#pragma unroll
        for (uint row = 0; row < ROWS; row++) {
            table->above[row] = sum;
            sum += table->row_totals[row];
        }
        table->above[ROWS] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE); // `above` is whole before anyone reads it
}
// [/table]

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
scan_stretches(global const uint *values, uint n, uint blocks, global const uint *totals,
               global uint *sums)
{
    local uint scratch[GROUP];
    local struct table table;
    // [carry]
    const uint me = get_local_id(0), group = get_group_id(0);
    uint earlier = 0;
    for (uint i = me; i < group; i += GROUP)
        earlier += totals[i];
    uint carry = group_total(earlier, scratch);
    // [/carry]

    // [blocks]
    for (uint block = group * blocks; block < (group + 1) * blocks; block++) {
        uint4 quads[LOADS];
        load_block(values, n, block, quads);
#pragma unroll
        for (uint load = 0; load < LOADS; load++) {
            const uint cell = load * GROUP + me;
            table.cells[cell / COLUMNS][cell % COLUMNS] = total_of(quads[load]);
        }
        scan_table(&table);
#pragma unroll
        for (uint load = 0; load < LOADS; load++) {
            const uint cell = load * GROUP + me, row = cell / COLUMNS;
            const uint before = carry + table.above[row] + table.cells[row][cell % COLUMNS];
            const uint4 quad = quads[load];
            const uint4 within = (uint4)(0, quad.x, quad.x + quad.y, quad.x + quad.y + quad.z);
            store_quad(sums, n, block * QUADS + cell, before + within);
        }
        carry += table.above[ROWS];
    }
    // [/blocks]
}
