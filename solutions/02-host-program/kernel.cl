// Computes the length of each vector (x[i], y[i]). This file is complete.
kernel void lengths(global const float *x, global const float *y, global float *length, uint n)
{
    const size_t i = get_global_id(0);
    if (i >= n)
        return;
    length[i] = hypot(x[i], y[i]);
}
