// Two senders and two receivers; see problem.h. host.c defines TILE, TILE_PACKETS and SPOT_PACKETS.

// [spots]
// Launched in two dimensions, with a work-item for each pixel and some to spare.
kernel void send_spots(write_only pipe uint link, global const uint *picture, uint width,
                       uint height, global uint *dropped, uint bright)
{
    //> // TODO: If this work-item has a bright pixel, send it or count it (about 12 lines).
    const uint x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height || picture[y * width + x] < bright)
        return;
    const uint spot[SPOT_PACKETS] = {x, y, picture[y * width + x]};
    const reserve_id_t block = reserve_write_pipe(link, SPOT_PACKETS);
    if (is_valid_reserve_id(block)) {
        for (uint i = 0; i < SPOT_PACKETS; i++)
            write_pipe(link, block, i, &spot[i]);
        commit_write_pipe(link, block);
    } else {
        atomic_inc(dropped);
    }
    //<
}

// Launched in one dimension, with at least a work-item for each spot that was sent.
kernel void receive_spots(read_only pipe uint link, global uint *copy, uint width, uint height)
{
    //> // TODO: Take a spot, if any is left, and store it (about 8 lines).
    const reserve_id_t block = reserve_read_pipe(link, SPOT_PACKETS);
    if (!is_valid_reserve_id(block))
        return;
    uint x, y, value;
    read_pipe(link, block, 0, &x);
    read_pipe(link, block, 1, &y);
    read_pipe(link, block, 2, &value);
    commit_read_pipe(link, block);
    copy[y * width + x] = value;
    //<
}
// [/spots]

// [send]
// Launched in two dimensions, with a work-group of TILE by TILE for each tile.
kernel void send_tiles(write_only pipe uint link, global const uint *picture, uint width,
                       uint height, global uint *dropped)
{
    //> // TODO: Send this group's tile as one block, or count it once (about 14 lines).
    const uint x = get_global_id(0), y = get_global_id(1);
    const uint pixel = x < width && y < height ? picture[y * width + x] : 0;
    const uint tile = get_group_id(1) * get_num_groups(0) + get_group_id(0);
    const uint place = get_local_id(1) * TILE + get_local_id(0);

    const reserve_id_t block = work_group_reserve_write_pipe(link, TILE_PACKETS);
    if (is_valid_reserve_id(block)) {
        if (place == 0)
            write_pipe(link, block, 0, &tile);
        write_pipe(link, block, 1 + place, &pixel);
        work_group_commit_write_pipe(link, block);
    } else if (place == 0) {
        atomic_inc(dropped);
    }
    //<
}
// [/send]

// [receive]
// Launched in one dimension, with at least a work-group of TILE * TILE for each tile that was sent.
kernel void receive_tiles(read_only pipe uint link, global uint *copy, uint width, uint height)
{
    //> // TODO: Take a tile, if any is left, and store its pixels (about 14 lines).
    const reserve_id_t block = work_group_reserve_read_pipe(link, TILE_PACKETS);
    if (!is_valid_reserve_id(block))
        return;
    const uint place = get_local_id(0);
    uint tile, pixel;
    read_pipe(link, block, 0, &tile);
    read_pipe(link, block, 1 + place, &pixel);
    work_group_commit_read_pipe(link, block);

    const uint tiles_across = (width + TILE - 1) / TILE;
    const uint x = tile % tiles_across * TILE + place % TILE;
    const uint y = tile / tiles_across * TILE + place / TILE;
    if (x < width && y < height)
        copy[y * width + x] = pixel;
    //<
}
// [/receive]
