// c = a b, where a is m by k and b is k by n. A work-group of ACROSS by DOWN work-items makes a tile
// of c, taking DEPTH terms at a time. Each work-item keeps a patch of it in registers: ROWS rows of
// VECTORS vectors, each of WIDTH floats. host.c defines all six.

#define GROUP (ACROSS * DOWN)
#define TILE_ROWS (DOWN * ROWS)
#define TILE_VECTORS (ACROSS * VECTORS)
#define A_LOADS (TILE_ROWS * DEPTH / WIDTH / GROUP) // vectors that a work-item loads for a tile
#define B_LOADS (DEPTH * TILE_VECTORS / GROUP)
#define PAD 4 // spare floats in a row of the turned tile, which spread its stores over the banks

#define PASTE(a, b) a##b
#define FLOATS(width) PASTE(float, width)
#define INLINE static inline __attribute__((always_inline))

typedef FLOATS(WIDTH) vector;

union parts {
    vector whole;
    float part[WIDTH];
};

struct matrix {
    global const float *cells;
    uint rows, columns;
    bool aligned; // every row is a whole number of vectors
};

struct product {
    global float *cells;
    uint rows, columns;
    bool aligned;
};

// [tiles]
struct tiles {
    float4 a[DEPTH][(TILE_ROWS + PAD) / 4]; // turned, so that four rows of one term are one load
    vector b[DEPTH][TILE_VECTORS];
};
// [/tiles]

// The next pair of tiles, on its way from global memory: one work-item's share.
struct cargo {
    union parts a[A_LOADS], b[B_LOADS];
};

// [edges]
// Cells beyond the matrix are zeros.
INLINE vector load_vector(struct matrix from, uint row, uint column)
{
    const uint first = row * from.columns + column;
    union parts loaded = {0};
    if (from.aligned) {
        if (row < from.rows && column < from.columns)
            loaded.whole = *(global const vector *)(from.cells + first);
    } else {
#pragma unroll
        for (uint i = 0; i < WIDTH; i++)
            if (row < from.rows && column + i < from.columns)
                loaded.part[i] = from.cells[first + i];
    }
    return loaded.whole;
}
// [/edges]

INLINE void store_vector(struct product to, uint row, uint column, vector whole)
{
    const uint first = row * to.columns + column;
    const union parts stored = {whole};
    if (to.aligned) {
        if (row < to.rows && column < to.columns)
            *(global vector *)(to.cells + first) = whole;
    } else {
#pragma unroll
        for (uint i = 0; i < WIDTH; i++)
            if (row < to.rows && column + i < to.columns)
                to.cells[first + i] = stored.part[i];
    }
}

INLINE void fetch(struct cargo *cargo, struct matrix a, struct matrix b, uint top, uint left,
                  uint term)
{
    const uint me = get_local_id(0);
#pragma unroll
    for (uint load = 0; load < A_LOADS; load++) {
        const uint i = load * GROUP + me;
        cargo->a[load].whole =
            load_vector(a, top + i / (DEPTH / WIDTH), term + i % (DEPTH / WIDTH) * WIDTH);
    }
#pragma unroll
    for (uint load = 0; load < B_LOADS; load++) {
        const uint i = load * GROUP + me;
        cargo->b[load].whole =
            load_vector(b, term + i / TILE_VECTORS, left + i % TILE_VECTORS * WIDTH);
    }
}

INLINE void unload(const struct cargo *cargo, local struct tiles *tiles)
{
    const uint me = get_local_id(0);
#pragma unroll
    for (uint load = 0; load < A_LOADS; load++) {
        const uint i = load * GROUP + me, row = i / (DEPTH / WIDTH),
                   term = i % (DEPTH / WIDTH) * WIDTH;
#pragma unroll
        for (uint part = 0; part < WIDTH; part++)
            ((local float *)tiles->a[term + part])[row] = cargo->a[load].part[part];
    }
#pragma unroll
    for (uint load = 0; load < B_LOADS; load++) {
        const uint i = load * GROUP + me;
        tiles->b[i / TILE_VECTORS][i % TILE_VECTORS] = cargo->b[load].whole;
    }
}

// [patch]
INLINE void add_terms(vector patch[ROWS][VECTORS], local const struct tiles *tiles, uint x, uint y)
{
#pragma unroll
    for (uint term = 0; term < DEPTH; term++) {
        vector b[VECTORS];
#pragma unroll
        for (uint v = 0; v < VECTORS; v++)
            b[v] = tiles->b[term][v * ACROSS + x];
#pragma unroll
        for (uint row = 0; row < ROWS; row += 4) {
            const float4 a = tiles->a[term][row / 4 * DOWN + y];
#pragma unroll
            for (uint v = 0; v < VECTORS; v++) {
                patch[row][v] += a.x * b[v];
                patch[row + 1][v] += a.y * b[v];
                patch[row + 2][v] += a.z * b[v];
                patch[row + 3][v] += a.w * b[v];
            }
        }
    }
}
// [/patch]

INLINE void multiply(struct matrix a, struct matrix b, struct product c, local struct tiles *tiles)
{
    const uint x = get_local_id(0) % ACROSS, y = get_local_id(0) / ACROSS;
    const uint top = get_group_id(1) * TILE_ROWS, left = get_group_id(0) * TILE_VECTORS * WIDTH;
    vector patch[ROWS][VECTORS];
#pragma unroll
    for (uint row = 0; row < ROWS; row++)
#pragma unroll
        for (uint v = 0; v < VECTORS; v++)
            patch[row][v] = 0;

    // [march]
    struct cargo cargo;
    fetch(&cargo, a, b, top, left, 0);
    for (uint term = 0; term < a.columns; term += DEPTH) {
        unload(&cargo, tiles);
        barrier(CLK_LOCAL_MEM_FENCE); // both tiles are whole before anyone reads them
        fetch(&cargo, a, b, top, left, term + DEPTH);
        add_terms(patch, tiles, x, y);
        barrier(CLK_LOCAL_MEM_FENCE); // everyone has read them before the next pair is stored
    }
    // [/march]

#pragma unroll
    for (uint row = 0; row < ROWS; row++)
#pragma unroll
        for (uint v = 0; v < VECTORS; v++)
            store_vector(c, top + (row / 4 * DOWN + y) * 4 + row % 4,
                         left + (v * ACROSS + x) * WIDTH, patch[row][v]);
}

// For n and k that are multiples of WIDTH.
__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
multiply_aligned(global const float *restrict a, global const float *restrict b,
                 global float *restrict c, uint m, uint n, uint k)
{
    local struct tiles tiles;
    multiply((struct matrix){a, m, k, true}, (struct matrix){b, k, n, true},
             (struct product){c, m, n, true}, &tiles);
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
multiply_any(global const float *restrict a, global const float *restrict b,
             global float *restrict c, uint m, uint n, uint k)
{
    local struct tiles tiles;
    multiply((struct matrix){a, m, k, false}, (struct matrix){b, k, n, false},
             (struct product){c, m, n, false}, &tiles);
}
