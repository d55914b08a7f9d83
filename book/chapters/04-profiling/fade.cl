kernel void fade(global const uchar *mask, global float *pixels, uint n)
{
    const size_t i = get_global_id(0);
    if (i < n)
        pixels[i] *= mask[i] / 255.0F;
}
