// Lab 25's kernels, which are complete. A score is high where a loud signal changes quickly.

uint sample_before(global const uint *signal, size_t i)
{
    return i > 0 ? signal[i - 1] : 0;
}

kernel void find_level(uint n, global const uint *signal, global uint *level)
{
    const size_t i = get_global_id(0);
    if (i < n)
        level[i] = signal[i] + sample_before(signal, i);
}

kernel void find_slope(uint n, global const uint *signal, global uint *slope)
{
    const size_t i = get_global_id(0);
    if (i < n)
        slope[i] = abs_diff(signal[i], sample_before(signal, i));
}

kernel void combine(uint n, global const uint *level, global const uint *slope, global uint *score)
{
    const size_t i = get_global_id(0);
    if (i < n)
        score[i] = level[i] * slope[i];
}
