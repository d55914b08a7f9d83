kernel void track(global const int *positions, global int *accelerations)
{
    local int seen[256];
    const size_t i = get_global_id(0), me = get_local_id(0);
    const int position = positions[i];
    // [twice]
    seen[me] = position;
    barrier(CLK_LOCAL_MEM_FENCE); // all positions are written before any is read
    const int speed = me > 0 ? position - seen[me - 1] : 0;

    seen[me] = speed;             // expect: local-race
    barrier(CLK_LOCAL_MEM_FENCE); // all speeds are written before any is read
    accelerations[i] = me > 0 ? speed - seen[me - 1] : 0;
    // [/twice]
}
