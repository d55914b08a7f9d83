kernel void clip(global int *samples, int limit)
{
    const size_t i = get_global_id(0);
    samples[i] = clamp(samples[i], -limit, limit); // expect: out-of-bounds
}
