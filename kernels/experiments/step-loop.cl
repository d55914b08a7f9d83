// Heat spreads along a ring of cells, one for each work-item.
kernel void spread(global const float *from, global float *to)
{
    const uint i = get_global_id(0), last = get_global_size(0) - 1;
    to[i] = (from[i ? i - 1 : last] + from[i < last ? i + 1 : 0]) / 2;
}
