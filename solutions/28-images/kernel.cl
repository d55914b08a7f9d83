// Blurs `in` into `out`, which has the same size; see problem.h. The launch may overhang both.
//> // TODO: Declare a sampler (2 lines).
constant sampler_t repeat_edge =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
//<

kernel void blur(read_only image2d_t in, write_only image2d_t out)
{
    //> // TODO: Compute and write this work-item's pixel, if it has one (about 10 lines).
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= get_image_width(out) || at.y >= get_image_height(out))
        return;
    float4 sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            const float weight = (dx == 0 ? 2 : 1) * (dy == 0 ? 2 : 1);
            sum += weight * read_imagef(in, repeat_edge, at + (int2)(dx, dy));
        }
    write_imagef(out, at, sum / 16);
    //<
}
