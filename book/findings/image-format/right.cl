kernel void copy(read_only image2d_t in, write_only image2d_t out)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    // [show]
    // The channels are CL_UNORM_INT8.
    const float4 colour = read_imagef(in, at);
    // [/show]
    write_imagef(out, at, colour);
}
