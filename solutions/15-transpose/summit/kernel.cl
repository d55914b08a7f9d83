// Two transposes of `in`, which has `height` rows of `width`: one for a GPU's large groups, and one
// for a CPU's groups of one. A group moves a tile that is WIDE by TALL in `in`. host.c defines
// those, and GROUP.

#if GROUP > 1

#define PASSES (WIDE * TALL / GROUP)

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
transpose(global const float *in, global float *out, uint width, uint height)
{
    local float tile[TALL][WIDE + 1]; // the spare column puts each row one bank further on
    const uint me = get_local_id(0);
    // [corner]
    const uint down = (height + TALL - 1) / TALL;
    const uint top = get_group_id(0) % down * TALL, left = get_group_id(0) / down * WIDE;
    // [/corner]

    // [load]
    float loaded[PASSES];
    const uint x = me % WIDE;
#pragma unroll
    for (uint pass = 0; pass < PASSES; pass++) {
        const uint row = top + pass * (GROUP / WIDE) + me / WIDE;
        loaded[pass] = left + x < width && row < height ? in[row * width + left + x] : 0;
    }
#pragma unroll
    for (uint pass = 0; pass < PASSES; pass++)
        tile[pass * (GROUP / WIDE) + me / WIDE][x] = loaded[pass];
    // [/load]
    barrier(CLK_LOCAL_MEM_FENCE); // the tile is whole before anyone reads a column of it

    const uint y = me % TALL;
#pragma unroll
    for (uint pass = 0; pass < PASSES; pass++) {
        const uint column = pass * (GROUP / TALL) + me / TALL;
        if (top + y < height && left + column < width)
            out[(left + column) * height + top + y] = tile[y][column];
    }
}

#else

#define SIDE 16 // floats in a cache line, and in a float16
#define INLINE static inline __attribute__((always_inline))

// [turn]
// Each round moves one bit of the column's number into the row's, so four exchange them wholly.
INLINE void turn(float16 rows[SIDE])
{
#pragma unroll 1 // a compiler that merges the rounds finds more shuffles, not fewer
    for (uint round = 0; round < 4; round++) {
        float16 dealt[SIDE];
#pragma unroll
        for (uint i = 0; i < SIDE / 2; i++) {
            dealt[i] = (float16)(rows[2 * i].even, rows[2 * i + 1].even);
            dealt[SIDE / 2 + i] = (float16)(rows[2 * i].odd, rows[2 * i + 1].odd);
        }
#pragma unroll
        for (uint i = 0; i < SIDE; i++)
            rows[i] = dealt[i];
    }
}
// [/turn]

// [stream]
// Stores a whole cache line. Where the compiler has the hint, the line is not fetched first.
INLINE void stream(float16 line, global float16 *to)
{
#ifdef __clang__
    __builtin_nontemporal_store(line, to);
#else
    *to = line;
#endif
}
// [/stream]

// In both of these, `in` and `out` point to the tile's corners.
INLINE void move_whole(global const float *in, global float *out, uint width, uint height,
                       local float16 tile[WIDE][TALL / SIDE])
{
    for (uint y = 0; y < TALL; y += SIDE)
        for (uint x = 0; x < WIDE; x += SIDE) {
            float16 rows[SIDE];
#pragma unroll
            for (uint i = 0; i < SIDE; i++)
                rows[i] = vload16(0, in + (y + i) * width + x);
            turn(rows);
#pragma unroll
            for (uint i = 0; i < SIDE; i++)
                tile[x + i][y / SIDE] = rows[i];
        }
    for (uint x = 0; x < WIDE; x++)
        for (uint line = 0; line < TALL / SIDE; line++)
            if (height % SIDE == 0)
                stream(tile[x][line], (global float16 *)(out + x * height) + line);
            else
                vstore16(tile[x][line], line, out + x * height);
}

INLINE void move_part(global const float *in, global float *out, uint width, uint height,
                      local float *tile, uint columns, uint rows)
{
    for (uint y = 0; y < rows; y++)
        for (uint x = 0; x < columns; x++)
            tile[x * TALL + y] = in[y * width + x];
    for (uint x = 0; x < columns; x++)
        for (uint y = 0; y < rows; y++)
            out[x * height + y] = tile[x * TALL + y];
}

// The tile has one user, so there is no barrier.
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void
transpose(global const float *in, global float *out, uint width, uint height)
{
    local float16 tile[WIDE][TALL / SIDE];
    const uint across = (width + WIDE - 1) / WIDE;
    const uint top = get_group_id(0) / across * TALL, left = get_group_id(0) % across * WIDE;
    const uint columns = min(width - left, (uint)WIDE), rows = min(height - top, (uint)TALL);
    in += top * width + left;
    out += left * height + top;
    if (columns == WIDE && rows == TALL)
        move_whole(in, out, width, height, tile);
    else
        move_part(in, out, width, height, (local float *)tile, columns, rows);
}

#endif
