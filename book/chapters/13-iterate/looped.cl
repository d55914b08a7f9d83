kernel void spread(global int *heat, int steps)
{
    const size_t n = get_global_size(0), i = get_global_id(0);
    for (int step = 0; step < steps; step++) {
        const int beside = heat[(i + n - 1) % n] + heat[(i + 1) % n];
        barrier(CLK_GLOBAL_MEM_FENCE);        // all have read before any writes
        heat[i] = (2 * heat[i] + beside) / 4; // expect: global-race
        barrier(CLK_GLOBAL_MEM_FENCE);        // all have written before any reads
    }
}
