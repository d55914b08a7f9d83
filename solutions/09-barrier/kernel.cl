#define BLOCK 64 // values in a block, and work-items in a work-group

// Transforms each block as problem.h says. A work-item carries the value of one position.
kernel void hadamard(global const int *in, global int *out, uint n)
{
    const size_t i = get_global_id(0);
    int value = i < n ? in[i] : 0;

    //> // TODO: Take `value` through the six rounds. In each, get the value of this work-item's
    //> // partner through a local array (about 10 lines).
    local int tile[BLOCK];
    const uint position = get_local_id(0);
    for (uint stride = 1; stride < BLOCK; stride *= 2) {
        tile[position] = value;
        barrier(CLK_LOCAL_MEM_FENCE); // every cell is written before its partner reads it
        const int other = tile[position ^ stride];
        barrier(CLK_LOCAL_MEM_FENCE); // every cell is read before the next round overwrites it
        value = position & stride ? other - value : value + other;
    }
    //<

    out[i] = value;
}
