// Each output is the mean of the 2 * RADIUS + 1 inputs from its own index on. The input is
// 2 * RADIUS longer than the output, so neither kernel has an edge to test for.
#define WIDTH (2 * RADIUS + 1)

kernel void direct(global const float *in, global float *out)
{
    float sum = 0;
#pragma unroll
    for (int i = 0; i < WIDTH; i++)
        sum += in[get_global_id(0) + i];
    out[get_global_id(0)] = sum * (1.0f / WIDTH);
}

kernel void tiled(global const float *in, global float *out)
{
    local float tile[GROUP + 2 * RADIUS];
    const size_t me = get_local_id(0);
    tile[me] = in[get_global_id(0)];
    if (me < 2 * RADIUS)
        tile[GROUP + me] = in[get_global_id(0) + GROUP];
    barrier(CLK_LOCAL_MEM_FENCE); // the tile is whole before any window is read

    float sum = 0;
#pragma unroll
    for (int i = 0; i < WIDTH; i++)
        sum += tile[me + i];
    out[get_global_id(0)] = sum * (1.0f / WIDTH);
}
