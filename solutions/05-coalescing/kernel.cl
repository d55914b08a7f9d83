// Lab 05's two kernels; problem.h states what each must do.
#define BAND_ROWS 16

kernel void sum_columns(global const uint *table, global uint *sums, uint width, uint height)
{
    //> // TODO: Sum each column of each band, with neighbouring lanes reading neighbouring
    //> // addresses (about 10 lines).
    // [columns]
    const size_t x = get_global_id(0); // the lanes of a wave lie along a row
    const size_t band = get_global_id(1);
    if (x >= width)
        return;
    const size_t first = band * BAND_ROWS;
    const size_t end = min(first + BAND_ROWS, (size_t)height);
    uint sum = 0;
    for (size_t y = first; y < end; y++)
        sum += table[y * width + x];
    sums[band * width + x] = sum;
    // [/columns]
    //<
}

kernel void split_planes(global const float *particles, global float *planes, uint n)
{
    //> // TODO: Move each particle's fields to the four planes, wasting no sectors (about 8 lines).
    // [planes]
    const size_t i = get_global_id(0);
    if (i >= n)
        return;
    const float4 particle = vload4(i, particles);
    planes[i] = particle.x;
    planes[n + i] = particle.y;
    planes[2 * (size_t)n + i] = particle.z;
    planes[3 * (size_t)n + i] = particle.w;
    // [/planes]
    //<
}
