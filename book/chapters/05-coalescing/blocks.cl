kernel void halve(global const int *in, global int *out)
{
    const size_t item = get_global_id(0);
    for (size_t step = 0; step < 8; step++) {
        const size_t i = item * 8 + step;
        out[i] = in[i] / 2;
    }
}
