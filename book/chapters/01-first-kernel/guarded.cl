kernel void clip(global int *samples, int limit, uint count)
{
    const size_t i = get_global_id(0);
    if (i < count)
        samples[i] = clamp(samples[i], -limit, limit);
}
