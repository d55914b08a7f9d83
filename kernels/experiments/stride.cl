kernel void sample(global const float *in, global float *out, uint stride)
{
    const size_t i = get_global_id(0);
    out[i] = in[i * stride];
}
