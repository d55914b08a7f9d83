// Two ways to list, in no particular order, the values that are below a limit.

kernel void each_item(global const uint *in, uint limit, global uint *list, global uint *length)
{
    const uint value = in[get_global_id(0)];
    if (value < limit)
        list[atomic_inc(length)] = value;
}

kernel void each_group(global const uint *in, uint limit, global uint *list, global uint *length)
{
    local uint wanted, start;
    const uint value = in[get_global_id(0)];
    const bool first = get_local_id(0) == 0;
    if (first)
        wanted = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // `wanted` is cleared before it is counted up
    const uint ticket = value < limit ? atomic_inc(&wanted) : 0;
    barrier(CLK_LOCAL_MEM_FENCE); // every ticket is taken before room is claimed
    if (first)
        start = wanted > 0 ? atomic_add(length, wanted) : 0;
    barrier(CLK_LOCAL_MEM_FENCE); // `start` is stored before it is used
    if (value < limit)
        list[start + ticket] = value;
}
