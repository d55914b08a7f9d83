kernel void share(global const int *in, global int *out)
{
    local int value;
    if (get_local_id(0) == 0)
        value = -1;
    barrier(CLK_LOCAL_MEM_FENCE);
    // [show]
    if (get_local_id(0) == 0)
        atomic_xchg(&value, in[get_group_id(0)]);
    while (atomic_or(&value, 0) < 0) // expect: item-wait
        continue;
    // [/show]
    out[get_global_id(0)] = atomic_or(&value, 0);
}
