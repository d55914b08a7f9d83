// Each round scrambles a value, and may swap it with a distant work-item's. The rounds depend on
// one another and the result is stored, so the compiler can leave none out. The host defines GROUP;
// FLAGS if there is to be a barrier; and CELLS, as `near` or `far`, if there is to be a swap.
kernel void rounds(global uint *far, global uint *out, uint count)
{
    local uint near[2 * GROUP];
    const uint item = get_local_id(0);
    uint value = item;
    for (uint turn = 0; turn < count; turn++) {
        const uint side = turn % 2 * GROUP; // taking turns saves a second barrier
        value = (value ^ value >> 15) * 2654435761U + turn;
#ifdef CELLS
        CELLS[side + item] = value;
#endif
#ifdef FLAGS
        barrier(FLAGS);
#endif
#ifdef CELLS
        value = CELLS[side + GROUP - 1 - item];
#endif
    }
    out[item] = value;
}
