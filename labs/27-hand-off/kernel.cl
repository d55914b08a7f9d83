// Each work-item adds up data[first], data[first + step] and so on, below `count`. Work-item 0 gets
// the sum over its whole group, and the others get 0. All of a group must call it, and a barrier
// must come between two calls. You may replace its second half with your tree from lab 14.
float group_sum(global const float *data, uint count, uint first, uint step, local float *scratch)
{
    float share = 0;
    for (uint at = first; at < count; at += step)
        share += data[at];
    scratch[get_local_id(0)] = share;
    barrier(CLK_LOCAL_MEM_FENCE); // every share is stored before work-item 0 reads them
    float sum = 0;
    if (get_local_id(0) == 0)
        for (uint item = 0; item < GROUP_SIZE; item++)
            sum += scratch[item];
    return sum;
}

// Stores the sum of one row in totals[row]. `sums` has room for a float from each work-group.
// `arrived` is 0 when the launch for row 0 starts. The host does not clear it between rows.
kernel void sum_row(global const float *values, uint n, uint row, global float *totals,
                    global float *sums, global atomic_uint *arrived)
{
    local float scratch[GROUP_SIZE];
    const uint me = get_local_id(0), groups = get_num_groups(0);
    const float ours =
        group_sum(values + row * n, n, get_global_id(0), get_global_size(0), scratch);

    // TODO: Publish this group's sum, and let the group know if it is the last (about 8 lines).

    // TODO: In the last group, store the total and prepare for the next launch (about 7 lines).
}
