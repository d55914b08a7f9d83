enum { SIDE = 32 };

kernel void columns(global const float *in, global float *out)
{
    local float tile[SIDE * SIDE];
    const size_t lid = get_local_id(0);
    tile[lid * SIDE] = in[lid * SIDE];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = tile[(SIDE - 1 - lid) * SIDE];
}

// Every work-item of the first group reads before the second group writes.
kernel void crowd(global float *total, global float *out)
{
    const size_t gid = get_global_id(0);
    out[gid] = total[0];
    if (gid + 1 == get_global_size(0))
        total[0] = 1; // expect: global-race
}
