// Reads a table that has mask + 1 vectors, going round it as often as the launch needs.
kernel void reread(global const float4 *table, global float *out, uint mask)
{
    float4 sum = 0;
    for (uint turn = 0; turn < TURNS; turn++)
        sum += table[(get_global_id(0) + turn * (get_global_size(0) + get_local_size(0))) & mask];
    out[get_global_id(0)] = sum.x + sum.y + sum.z + sum.w;
}
