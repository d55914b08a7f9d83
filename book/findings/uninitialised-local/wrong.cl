kernel void total(global const int *in, global int *out)
{
    local int sum;
    // [show]
    atomic_add(&sum, in[get_global_id(0)]); // expect: uninitialised-local
    // [/show]
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = sum;
}
