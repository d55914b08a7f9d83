// Four ways to halve the same square picture. SHARE is the pixels of one work-item in the first two.

kernel void blocks(global const float *in, global float *out)
{
    const size_t first = get_global_id(0) * SHARE;
    for (size_t i = first; i < first + SHARE; i++)
        out[i] = in[i] / 2;
}

kernel void interleaved(global const float *in, global float *out)
{
    const size_t items = get_global_size(0);
    for (size_t i = get_global_id(0); i < items * SHARE; i += items)
        out[i] = in[i] / 2;
}

kernel void along_rows(global const float *in, global float *out)
{
    const size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
    out[i] = in[i] / 2;
}

kernel void down_columns(global const float *in, global float *out)
{
    const size_t i = get_global_id(0) * get_global_size(1) + get_global_id(1);
    out[i] = in[i] / 2;
}
