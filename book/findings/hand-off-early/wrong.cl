kernel void total(global const int *in, global int *sums, global atomic_int *arrived)
{
    const int group = get_group_id(0), groups = get_num_groups(0);
    if (get_local_id(0) != 0)
        return;
    // [show]
    const int before = atomic_fetch_add_explicit( // expect: hand-off-early
        arrived, 1, memory_order_acq_rel, memory_scope_device);
    sums[group] = in[group];
    // [/show]
    if (before == groups - 1) {
        int sum = 0;
        for (int i = 0; i < groups; i++)
            sum += sums[i];
        sums[groups] = sum;
    }
}
