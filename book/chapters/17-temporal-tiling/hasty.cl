#define TILE (HALO + CORE + HALO) // and a work-item for each of these cells

kernel void evolve(global const int *in, global int *out)
{
    local int tile[TILE];
    const int me = get_local_id(0);
    const int i = (int)get_group_id(0) * CORE - HALO + me;
    int cell = in[(i + CELLS) % CELLS];

    for (int step = 0; step < STEPS; step++) {
        tile[me] = cell;
        barrier(CLK_LOCAL_MEM_FENCE); // every cell is stored before it is read
        if (me > 0 && me < TILE - 1)
            cell = tile[me - 1] ^ (cell | tile[me + 1]); // expect: local-race
    }
    if (me >= HALO && me < HALO + CORE)
        out[i] = cell;
}
