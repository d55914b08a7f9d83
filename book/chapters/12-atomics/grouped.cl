// `total` starts as 0.
kernel void count_loud(global const int *samples, global int *unused, global int *total)
{
    // [body]
    local int ours;
    if (get_local_id(0) == 0)
        ours = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // it is zero before anyone adds to it

    if (samples[get_global_id(0)] >= LOUD)
        atomic_inc(&ours);
    barrier(CLK_LOCAL_MEM_FENCE); // everyone has added before it is read

    if (get_local_id(0) == 0)
        atomic_add(total, ours);
    // [/body]
}
