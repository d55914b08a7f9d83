kernel void every_third(global const int *in, global int *out)
{
    const uint i = get_global_id(0);
    if (i % 3 == 0)
        out[i / 3] = in[i];
}
