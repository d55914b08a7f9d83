// The kernels of the edge detector; see problem.h.

//> // TODO: Decide what a packet holds, and write a kernel that finds a frame's hits and sends
//> // them (about 50 lines).
// [hit]
// A packet is one uint: the pixel's index * DIRECTIONS + the direction. host.c defines DIRECTIONS,
// and TILE, the side of a work-group of `detect`.
typedef uint hit;
// [/hit]

#define SPAN (TILE + 2) // of a tile with its halo

uint local_number(void)
{
    return get_local_id(1) * TILE + get_local_id(0);
}

// [tile]
void load_tile(local int tile[SPAN][SPAN], global const uchar *frame, int width, int height)
{
    const int left = (int)get_group_id(0) * TILE - 1, top = (int)get_group_id(1) * TILE - 1;
    for (int i = local_number(); i < SPAN * SPAN; i += TILE * TILE) {
        const int x = clamp(left + i % SPAN, 0, width - 1);
        const int y = clamp(top + i / SPAN, 0, height - 1);
        tile[i / SPAN][i % SPAN] = frame[y * width + x];
    }
}
// [/tile]

int2 gradient(local int tile[SPAN][SPAN])
{
    local const int *const above = &tile[get_local_id(1)][get_local_id(0)];
    local const int *const level = &tile[get_local_id(1) + 1][get_local_id(0)];
    local const int *const below = &tile[get_local_id(1) + 2][get_local_id(0)];
    return (int2)(above[2] + 2 * level[2] + below[2] - above[0] - 2 * level[0] - below[0],
                  below[0] + 2 * below[1] + below[2] - above[0] - 2 * above[1] - above[2]);
}

uint direction(int2 slope)
{
    return 4 * (slope.y < 0) + 2 * (slope.x < 0) + (abs(slope.x) < abs(slope.y));
}

// [detect]
kernel void detect(write_only pipe hit hits, global const uchar *frame, int width, int height,
                   uint threshold)
{
    local int tile[SPAN][SPAN];
    local uint found;
    if (local_number() == 0)
        found = 0;
    load_tile(tile, frame, width, height);
    barrier(CLK_LOCAL_MEM_FENCE); // the tile is whole, and `found` is 0, before either is used

    const int x = get_global_id(0), y = get_global_id(1);
    const int2 slope = gradient(tile);
    const bool is_hit = x < width && y < height && abs(slope.x) + abs(slope.y) >= threshold;
    const uint place = is_hit ? atomic_inc(&found) : 0;
    barrier(CLK_LOCAL_MEM_FENCE); // `found` is final, so all ask for the same number of packets

    if (found == 0)
        return;
    const reserve_id_t block = work_group_reserve_write_pipe(hits, found);
    if (is_valid_reserve_id(block)) {
        const hit mine = (y * width + x) * DIRECTIONS + direction(slope);
        if (is_hit)
            write_pipe(hits, block, place, &mine);
        work_group_commit_write_pipe(hits, block);
    }
}
// [/detect]
//<

//> // TODO: Write a kernel that drains the pipe into the histogram and the trail (about 20 lines).
// [tally]
// Any number of groups, of at least DIRECTIONS work-items, will drain the pipe.
kernel void tally(read_only pipe hit hits, global uint *histograms, global uint *trail, uint frame)
{
    local uint bins[DIRECTIONS];
    const uint me = get_local_id(0);
    if (me < DIRECTIONS)
        bins[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // the bins are clear before anyone counts

    hit taken;
    while (read_pipe(hits, &taken) == 0) {
        atomic_inc(&bins[taken % DIRECTIONS]);
        trail[taken / DIRECTIONS] = frame + 1;
    }
    barrier(CLK_LOCAL_MEM_FENCE); // the group's counts are final before they are added

    if (me < DIRECTIONS)
        atomic_add(&histograms[frame * DIRECTIONS + me], bins[me]);
}
// [/tally]
//<
