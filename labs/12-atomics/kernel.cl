#define BINS 256

// Adds the number of pixels of each value to counts[value]. There are far fewer work-items than
// pixels, so each takes several.
kernel void histogram(global const uchar *pixels, global uint *counts, uint n)
{
    // TODO: Give the work-group BINS bins of its own, all zero (about 5 lines).

    // TODO: Count this work-item's share of the n pixels in those bins (about 3 lines).

    // TODO: Add the group's bins to `counts` (about 2 lines).
}
