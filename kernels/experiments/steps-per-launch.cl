// Takes `steps` steps of rule 30 on a ring whose length is a power of two. A group of GROUP
// work-items stores GROUP - 2 * steps cells, and the others are its halo.
kernel void evolve(global const uint *in, global uint *out, uint cells, uint steps)
{
    local uint rows[2][GROUP];
    const uint me = get_local_id(0);
    const uint i = get_group_id(0) * (GROUP - 2 * steps) + me - steps;
    uint cell = in[i & (cells - 1)];
    for (uint step = 0; step < steps; step++) {
        local uint *const row = rows[step % 2];
        row[me] = cell;
        barrier(CLK_LOCAL_MEM_FENCE); // this row is whole, and the other is free for the next step
        if (me > 0 && me < GROUP - 1)
            cell = row[me - 1] ^ (cell | row[me + 1]);
    }
    if (me >= steps && me < GROUP - steps && i < cells)
        out[i] = cell;
}
