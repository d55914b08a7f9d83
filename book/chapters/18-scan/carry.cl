kernel void records(global const int *level, global int *record)
{
    local int seen[GROUP];
    const int me = get_local_id(0);
    int highest = level[get_global_id(0)];
    for (int reach = 1; reach < GROUP; reach *= 2) {
        seen[me] = highest;
        barrier(CLK_LOCAL_MEM_FENCE); // everyone has shown what it knows
        if (me >= reach)
            highest = max(seen[me - reach], highest);
        barrier(CLK_LOCAL_MEM_FENCE); // everyone has looked, so `seen` may change
    }
    // [carry]
    const int first = get_group_id(0) * GROUP;
    if (first > 0)
        highest = max(record[first - 1], highest);
    record[first + me] = highest; // expect: global-race
    // [/carry]
}
