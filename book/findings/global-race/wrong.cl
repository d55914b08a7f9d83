kernel void reverse(global const int *in, global int *out, global int *staged)
{
    const size_t gid = get_global_id(0);
    // [show]
    staged[gid] = in[gid];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[gid] = staged[gid ^ 63]; // expect: global-race
    // [/show]
}
