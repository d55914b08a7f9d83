// Adds one frame of n pixels to the running total. This file is complete.
kernel void add_frame(global const ushort *frames, global uint *total, uint n, uint frame)
{
    const size_t i = get_global_id(0);
    if (i >= n)
        return;
    total[i] += frames[(size_t)frame * n + i];
}
