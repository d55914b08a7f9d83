// Lab 23: send parts of a picture through a pipe of uints, and put them together again in `copy`.
// The parts are blocks of packets, of one of two kinds.
//
//   TILES  Every tile of 8 by 8 pixels is a block of 65 packets: the tile's number, counting along
//          rows of tiles, and then its pixels row by row, with 0 for those beyond the picture.
//          A work-group sends it, and a work-group receives it, by one reservation each.
//   SPOTS  Every pixel of at least `bright` is a block of 3 packets: x, y and its value.
//          A work-item sends it, and a work-item receives it, by one reservation each.
//
// The pipe holds `room` packets and is emptied only once, so it may not take all the blocks. Those
// that do not fit, whichever they are, are left out whole and counted in `dropped`.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { TILE = 8, TILE_PACKETS = 1 + TILE * TILE, SPOT_PACKETS = 3 };

enum kind { TILES, SPOTS };

struct problem {
    enum kind kind;
    cl_uint width, height; // each from 1 to 4,096
    cl_uint bright;
    cl_uint room;   // at least 1
    cl_mem picture; // `height` rows of `width` uints, none of them 0, already on the device
    cl_mem copy;    // as many again; they start as 0, and stay so where nothing arrives
    cl_mem dropped; // one uint on the device; it starts as 0
};

#endif
