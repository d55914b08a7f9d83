kernel void warmest(global const int *in, uint count, global int *out, local int *best)
{
    const size_t seat = get_local_id(0), i = get_global_id(0);
    if (i < count)
        best[seat] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE); // all are seated before the first round

    for (size_t gap = get_local_size(0) / 2; gap > 0; gap /= 2) {
        if (seat < gap)
            best[seat] = max(best[seat], best[seat + gap]); // expect: uninitialised-local

        barrier(CLK_LOCAL_MEM_FENCE); // this round is over before the next
    }
    if (seat == 0)
        out[get_group_id(0)] = best[0];
}
