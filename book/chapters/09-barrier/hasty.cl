kernel void track(global const int *positions, global int *speeds)
{
    local int seen[256];
    const size_t i = get_global_id(0), me = get_local_id(0);
    const int position = positions[i];
    seen[me] = position;
    speeds[i] = me > 0 ? position - seen[me - 1] : 0; // expect: local-race
}
