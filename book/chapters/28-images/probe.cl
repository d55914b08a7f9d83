// [samplers]
constant sampler_t edge =
    CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST | CLK_NORMALIZED_COORDS_FALSE;
constant sampler_t border =
    CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST | CLK_NORMALIZED_COORDS_FALSE;

// Slides the top row's reds two pixels to the right, with each sampler.
kernel void slide(read_only image2d_t picture, global float2 *reds)
{
    const int x = get_global_id(0);
    const int2 from = (int2)(x - 2, 0);
    reds[x].s0 = read_imagef(picture, edge, from).x;
    reds[x].s1 = read_imagef(picture, border, from).x;
}
// [/samplers]
