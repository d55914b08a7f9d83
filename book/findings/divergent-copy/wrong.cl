kernel void stage(global const int *in, global int *out)
{
    local int tile[64];
    // [show]
    global const int *block = in + get_global_id(0);
    event_t copied = async_work_group_copy(tile, block, 64, 0); // expect: divergent-copy
    // [/show]
    wait_group_events(1, &copied);
    out[get_global_id(0)] = tile[get_local_id(0)];
}
