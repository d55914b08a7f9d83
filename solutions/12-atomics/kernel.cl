#define BINS 256

// Adds the number of pixels of each value to counts[value]. There are far fewer work-items than
// pixels, so each takes several.
kernel void histogram(global const uchar *pixels, global uint *counts, uint n)
{
    //> // TODO: Give the work-group BINS bins of its own, all zero (about 5 lines).
    local uint bins[BINS];
    const uint item = get_local_id(0), items = get_local_size(0);
    for (uint bin = item; bin < BINS; bin += items)
        bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // every bin is clear before anyone counts in it
    //<

    //> // TODO: Count this work-item's share of the n pixels in those bins (about 3 lines).
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&bins[pixels[i]]);
    barrier(CLK_LOCAL_MEM_FENCE); // every pixel is counted before a bin is read
    //<

    //> // TODO: Add the group's bins to `counts` (about 2 lines).
    for (uint bin = item; bin < BINS; bin += items)
        atomic_add(&counts[bin], bins[bin]);
    //<
}
