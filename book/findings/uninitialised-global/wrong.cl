kernel void twice(global const int *in, global int *out)
{
    const size_t i = get_global_id(0);
    // [show]
    for (int turn = 0; turn < 2; turn++)
        out[i] += in[i]; // expect: uninitialised-global
    // [/show]
}
