// A histogram in which no two lanes of a wave meet in a bank. host.c defines BINS, GROUP, COPIES
// (sets of bins in a group) and LOADS (vectors that a work-item loads before it counts any).

#define PACKED 16               // pixels in a uint4
#define ALONE (GROUP == COPIES) // a CPU's shape: no copy of the bins has two users

kernel void clear(global uint *counts)
{
    counts[get_global_id(0)] = 0;
}

// [count]
// `mine` is the caller's copy of bin 0. Its copy of the next bin is COPIES further on.
void count_pixel(local uint *mine, uint pixel)
{
    if (ALONE)
        mine[pixel * COPIES]++;
    else
        atomic_inc(mine + pixel * COPIES);
}

void count_word(local uint *mine, uint pixels)
{
#pragma unroll
    for (uint shift = 0; shift < 32; shift += 8)
        count_pixel(mine, pixels >> shift & 0xff);
}

void count_vector(local uint *mine, uint4 pixels)
{
    count_word(mine, pixels.x);
    count_word(mine, pixels.y);
    count_word(mine, pixels.z);
    count_word(mine, pixels.w);
}
// [/count]

// [share]
void count_share(local uint *mine, global const uchar *pixels, uint n)
{
    global const uint4 *const vectors = (global const uint4 *)pixels;
    const uint count = n / PACKED, me = get_global_id(0), items = get_global_size(0);
    const uint run = (count + items - 1) / items;
    const uint step = ALONE ? 1 : items, end = ALONE ? min(me * run + run, count) : count;
    uint i = ALONE ? me * run : me;
    for (; i + (LOADS - 1) * step < end; i += LOADS * step) {
        uint4 loaded[LOADS];
#pragma unroll
        for (uint load = 0; load < LOADS; load++)
            loaded[load] = vectors[i + load * step];
#pragma unroll
        for (uint load = 0; load < LOADS; load++)
            count_vector(mine, loaded[load]);
    }
    for (; i < end; i += step)
        count_vector(mine, vectors[i]);
    for (i = count * PACKED + me; i < n; i += items)
        count_pixel(mine, pixels[i]);
}
// [/share]

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
histogram(global const uchar *pixels, global uint *counts, uint n)
{
    // [bins]
    local uint bins[BINS * COPIES];
    const uint me = get_local_id(0);
    for (uint i = me; i < BINS * COPIES; i += GROUP)
        bins[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // every bin is clear before anyone counts in it

    count_share(bins + me % COPIES, pixels, n);
    barrier(CLK_LOCAL_MEM_FENCE); // every pixel is counted before a bin is read
    // [/bins]

    // [merge]
    for (uint bin = me; bin < BINS; bin += GROUP) {
        uint total = 0;
        for (uint copy = 0; copy < COPIES; copy++)
            total += bins[bin * COPIES + (copy + me) % COPIES];
        atomic_add(&counts[bin], total);
    }
    // [/merge]
}
