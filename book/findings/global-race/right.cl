kernel void reverse(global const int *in, global int *out, global int *staged)
{
    const size_t gid = get_global_id(0);
    // [show]
    staged[gid] = in[gid];
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[gid] = staged[gid ^ 63];
    // [/show]
}
