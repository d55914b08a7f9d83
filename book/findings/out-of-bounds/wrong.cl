kernel void twice(global const int *in, global int *out)
{
    // [show]
    const size_t i = get_global_id(0);
    out[i] = 2 * in[i]; // expect: out-of-bounds
    // [/show]
}
