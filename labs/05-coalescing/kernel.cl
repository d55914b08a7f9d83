// Lab 05's two kernels; problem.h states what each must do.
#define BAND_ROWS 16

kernel void sum_columns(global const uint *table, global uint *sums, uint width, uint height)
{
    // TODO: Sum each column of each band, with neighbouring lanes reading neighbouring
    // addresses (about 10 lines).
}

kernel void split_planes(global const float *particles, global float *planes, uint n)
{
    // TODO: Move each particle's fields to the four planes, wasting no sectors (about 8 lines).
}
