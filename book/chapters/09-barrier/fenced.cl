kernel void track(global const int *positions, global int *speeds)
{
    // [hope]
    volatile local int seen[256];
    // [/hope]
    const size_t i = get_global_id(0), me = get_local_id(0);
    const int position = positions[i];
    // [hope]
    seen[me] = position;
    mem_fence(CLK_LOCAL_MEM_FENCE);
    speeds[i] = me > 0 ? position - seen[me - 1] : 0; // expect: local-race
    // [/hope]
}
