kernel void reverse(global const int *in, global int *out)
{
    local int tile[64];
    const size_t lid = get_local_id(0), gid = get_global_id(0);
    // [show]
    tile[lid] = in[gid];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[gid] = tile[63 - lid];
    // [/show]
}
