// [pointer]
kernel void by_pointer(constant float3 *palette, global float *reds)
{
    const size_t i = get_global_id(0);
    reds[i] = palette[i].x;
}
// [/pointer]

// [load]
kernel void by_vload(constant float *palette, global float *reds)
{
    const size_t i = get_global_id(0);
    reds[i] = vload3(i, palette).x;
}
// [/load]
