kernel void window(global const int *in, global int *out)
{
    const size_t i = get_global_id(0) % 128;
    // [show]
    const int4 four = *(global const int4 *)(in + i); // expect: misaligned-access
    // [/show]
    out[get_global_id(0)] = four.x + four.y + four.z + four.w;
}
