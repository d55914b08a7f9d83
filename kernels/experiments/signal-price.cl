// Every work-item marks a cell. SIGNALLERS of each group then count themselves, with order ORDER.
kernel void mark(global uint *cells, global atomic_uint *counter)
{
    cells[get_global_id(0)] = get_group_id(0);
    barrier(CLK_GLOBAL_MEM_FENCE); // the group's marks come before its signal
    if (get_local_id(0) < SIGNALLERS)
        atomic_fetch_add_explicit(counter, 1, ORDER, memory_scope_device);
}
