// Blurs `in` into `out`, which has the same size; see problem.h. The launch may overhang both.
// TODO: Declare a sampler (2 lines).

kernel void blur(read_only image2d_t in, write_only image2d_t out)
{
    // TODO: Compute and write this work-item's pixel, if it has one (about 10 lines).
}
