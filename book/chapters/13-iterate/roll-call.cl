kernel void roll_call(global const int *in, global int *out, global int *arrived)
{
    // [wait]
    if (get_local_id(0) == 0) {
        atomic_inc(arrived);
        while (atomic_add(arrived, 0) < get_num_groups(0)) // expect: group-wait
            continue;
    }
    barrier(CLK_GLOBAL_MEM_FENCE); // the rest of the group waits for work-item 0
    // [/wait]
}
