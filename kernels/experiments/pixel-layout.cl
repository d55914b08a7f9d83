// Pixels have four channels. Each kernel gives one float for each pixel.

kernel void all_by_field(global const float *in, global float *out)
{
    global const float *const pixel = in + 4 * get_global_id(0);
    out[get_global_id(0)] = (pixel[0] + pixel[1] + pixel[2]) * pixel[3];
}

kernel void all_by_vector(global const float4 *in, global float *out)
{
    const float4 pixel = in[get_global_id(0)];
    out[get_global_id(0)] = (pixel.x + pixel.y + pixel.z) * pixel.w;
}

kernel void one_from_structs(global const float *in, global float *out)
{
    out[get_global_id(0)] = 1 - in[4 * get_global_id(0)];
}

kernel void one_from_plane(global const float *in, global float *out)
{
    out[get_global_id(0)] = 1 - in[get_global_id(0)];
}
