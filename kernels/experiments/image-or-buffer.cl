// Both kernels make the negative of a square picture. Neighbouring work-items take neighbouring
// pixels of a row, or, with `down`, of a column.
int2 my_pixel(int down)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    return down ? at.yx : at;
}

kernel void through_buffers(global const uchar4 *in, global uchar4 *out, int down)
{
    const int2 at = my_pixel(down);
    const size_t i = at.y * get_global_size(0) + at.x;
    out[i] = (uchar4)(255) - in[i];
}

kernel void through_images(read_only image2d_t in, write_only image2d_t out, int down)
{
    const int2 at = my_pixel(down);
    write_imageui(out, at, 255 - read_imageui(in, at));
}
