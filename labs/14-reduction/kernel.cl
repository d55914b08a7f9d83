// Shares the n floats of `in` among all the work-items, of which there may be more than n or far
// fewer. Work-group g leaves the sum of its share in out[g]. `scratch` has a float for each item.
kernel void sum(global const float *in, uint n, global float *out, local float *scratch)
{
    // TODO: Put the sum of this work-item's share in its slot of `scratch` (about 5 lines).

    // TODO: Add up the slots as a tree, for any size of group, and store the sum (about 9 lines).
}
