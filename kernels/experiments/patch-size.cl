// The product of two matrices of SIDE by SIDE, straight from global memory. A work-item makes PATCH
// by PATCH elements, spaced out so that neighbouring work-items still have neighbouring columns.
#define SPACING (SIDE / PATCH)

kernel void product(global const float *a, global const float *b, global float *c)
{
    const uint column = get_global_id(ACROSS), row = get_global_id(1 - ACROSS);
    float sums[PATCH][PATCH] = {{0}};
    for (uint i = 0; i < SIDE; i++)
#pragma unroll
        for (uint y = 0; y < PATCH; y++)
#pragma unroll
            for (uint x = 0; x < PATCH; x++)
                sums[y][x] +=
                    a[(row + y * SPACING) * SIDE + i] * b[i * SIDE + column + x * SPACING];
#pragma unroll
    for (uint y = 0; y < PATCH; y++)
#pragma unroll
        for (uint x = 0; x < PATCH; x++)
            c[(row + y * SPACING) * SIDE + column + x * SPACING] = sums[y][x];
}
