// `total` starts as 0.
kernel void count_loud(global const int *samples, global int *unused, global int *total)
{
    // [body]
    if (samples[get_global_id(0)] >= LOUD)
        atomic_inc(total);
    // [/body]
}
