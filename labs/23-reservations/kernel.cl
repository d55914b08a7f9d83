// Two senders and two receivers; see problem.h. host.c defines TILE, TILE_PACKETS and SPOT_PACKETS.

// Launched in two dimensions, with a work-item for each pixel and some to spare.
kernel void send_spots(write_only pipe uint link, global const uint *picture, uint width,
                       uint height, global uint *dropped, uint bright)
{
    // TODO: If this work-item has a bright pixel, send it or count it (about 12 lines).
}

// Launched in one dimension, with at least a work-item for each spot that was sent.
kernel void receive_spots(read_only pipe uint link, global uint *copy, uint width, uint height)
{
    // TODO: Take a spot, if any is left, and store it (about 8 lines).
}

// Launched in two dimensions, with a work-group of TILE by TILE for each tile.
kernel void send_tiles(write_only pipe uint link, global const uint *picture, uint width,
                       uint height, global uint *dropped)
{
    // TODO: Send this group's tile as one block, or count it once (about 14 lines).
}

// Launched in one dimension, with at least a work-group of TILE * TILE for each tile that was sent.
kernel void receive_tiles(read_only pipe uint link, global uint *copy, uint width, uint height)
{
    // TODO: Take a tile, if any is left, and store its pixels (about 14 lines).
}
