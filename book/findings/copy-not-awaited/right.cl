kernel void stage(global const int *in, global int *out)
{
    local int tile[64];
    // [show]
    event_t copied = async_work_group_copy(tile, in + get_group_id(0) * 64, 64, 0);
    wait_group_events(1, &copied);
    // [/show]
    out[get_global_id(0)] = tile[get_local_id(0)];
}
