kernel void count_loud(global const int *samples, global int *total)
{
    // [body]
    if (get_global_id(0) == 0)
        *total = 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (samples[get_global_id(0)] >= LOUD)
        atomic_inc(total); // expect: global-race
    // [/body]
}
