kernel void invert(global float *pixels)
{
    pixels[get_global_id(0)] = 1 - pixels[get_global_id(0)];
}
