#define GROUP 32
#define RUN 8

kernel void highest_of_runs(global const int *in, global int *out)
{
    local int levels[GROUP * RUN];
    event_t copy = async_work_group_copy(levels, in, GROUP * RUN, 0);
    wait_group_events(1, &copy);

    const int me = get_local_id(0);
    int highest = INT_MIN;
    for (int day = 0; day < RUN; day++)
        highest = max(highest, levels[me * RUN + day]);
    out[me] = highest;
}
