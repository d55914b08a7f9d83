// [show]
constant sampler_t sampler = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void shift(read_only image2d_t in, write_only image2d_t out)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, at, read_imagef(in, sampler, at - 1)); // expect: image-sampler
}
// [/show]
