kernel void twice(global const int *in, global int *out)
{
    const size_t n = 256;
    // [show]
    const size_t i = get_global_id(0);
    if (i < n)
        out[i] = 2 * in[i];
    // [/show]
}
