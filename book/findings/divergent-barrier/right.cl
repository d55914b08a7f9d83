kernel void spread(global const int *in, global int *out)
{
    local int first;
    const size_t gid = get_global_id(0), n = 250;
    if (get_local_id(0) == 0)
        first = in[gid];
    // [show]
    barrier(CLK_LOCAL_MEM_FENCE);
    if (gid < n)
        out[gid] = first;
    // [/show]
}
