kernel void speeds(global const int *positions, global int *speeds)
{
    local int seen[8];
    const size_t i = get_global_id(0), me = get_local_id(0);
    // [body]
    if (i < COUNT)
        seen[me] = positions[i];
    barrier(CLK_LOCAL_MEM_FENCE); // all positions are written before any is read
    if (i < COUNT)
        speeds[i] = me > 0 ? seen[me] - seen[me - 1] : 0;
    // [/body]
}
