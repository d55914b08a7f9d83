kernel void track(global const int *positions, global int *speeds)
{
    local int seen[256];
    const size_t i = get_global_id(0), me = get_local_id(0);
    const int position = positions[i];
    // [exchange]
    seen[me] = position;
    barrier(CLK_LOCAL_MEM_FENCE); // all positions are written before any is read
    speeds[i] = me > 0 ? position - seen[me - 1] : 0;
    // [/exchange]
}
