#define TILE 8 // the size of a work-group, which divides the number of scores

// [kernel]
kernel void rank(global const int *scores, global int *beaten_by)
{
    local int rivals[TILE];
    const uint me = get_local_id(0);
    const int mine = scores[get_global_id(0)];
    int better = 0;
    for (uint first = 0; first < get_global_size(0); first += TILE) {
        rivals[me] = scores[first + me];
        barrier(CLK_LOCAL_MEM_FENCE); // the tile is whole before it is read
        for (uint i = 0; i < TILE; i++)
            better += rivals[i] > mine; // expect: local-race
    }
    beaten_by[get_global_id(0)] = better;
}
// [/kernel]
