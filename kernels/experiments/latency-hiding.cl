// Links all the cells into one cycle that jumps about. Their number is a power of two.
kernel void link(global uint *next)
{
    const uint cell = get_global_id(0);
    next[cell] = (cell * 1664525U + 1013904223U) & (get_global_size(0) - 1);
}

// Each load gives the address of the next, so a work-item has only one in flight.
kernel void chase(global const uint *next, global uint *out, uint cells, uint steps, uint seed)
{
    uint cell = ((uint)get_global_id(0) + seed) * 2654435761U & (cells - 1);
    for (uint step = 0; step < steps; step++)
        cell = next[cell];
    out[get_global_id(0)] = cell;
}
