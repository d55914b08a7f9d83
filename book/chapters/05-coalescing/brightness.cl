kernel void brightness(global const int *channels, global int *out)
{
    const int4 pixel = vload4(get_global_id(0), channels);
    out[get_global_id(0)] = (pixel.x + pixel.y + pixel.z) * pixel.w;
}
