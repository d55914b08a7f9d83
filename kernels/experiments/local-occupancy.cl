// Copies by way of `stage`, and uses one float of it for each work-item, however large it is.
kernel void relay(global const float *in, global float *out, local float *stage)
{
    const size_t me = get_local_id(0);
    stage[me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE); // a neighbour's value is there before it is read
    out[get_global_id(0)] = stage[me ^ 1];
}
