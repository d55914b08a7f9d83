kernel void shifted(global const int *in, global int4 *out)
{
    global const int4 *vectors = (global const int4 *)(in + 1);
    out[get_global_id(0)] = vectors[get_global_id(0)]; // expect: misaligned-access
}
