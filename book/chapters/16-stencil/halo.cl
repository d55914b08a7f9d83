kernel void smooth(global const int *in, global int *out, int count)
{
    local int tile[TILE + 2];
    const int i = get_global_id(0), me = get_local_id(0);
    const int first = i - me - 1; // the reading that belongs in tile[0]
    for (int slot = me; slot < TILE + 2; slot += TILE)
        tile[slot] = in[clamp(first + slot, 0, count - 1)];
    barrier(CLK_LOCAL_MEM_FENCE); // tile and halo are whole before they are read
    if (i < count)
        out[i] = (tile[me] + tile[me + 1] + tile[me + 2]) / 3;
}
