kernel void smooth(global const int *in, global int *out, int count)
{
    local int tile[TILE];
    const int i = get_global_id(0), me = get_local_id(0);
    tile[me] = i < count ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE); // the tile is whole before it is read
    if (i < count)
        out[i] = (tile[me - 1] + tile[me] + tile[me + 1]) / 3; // expect: out-of-bounds
}
