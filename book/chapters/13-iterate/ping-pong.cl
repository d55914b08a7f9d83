kernel void spread(global const int *from, global int *to)
{
    const size_t n = get_global_size(0), i = get_global_id(0);
    to[i] = (from[(i + n - 1) % n] + 2 * from[i] + from[(i + 1) % n]) / 4;
}
