kernel void chain(global const int *in, global int *out, global int *state)
{
    const int group = get_group_id(0);
    if (get_local_id(0) != 0)
        return;
    // [show]
    atomic_add(&state[1], in[group]);
    // [/show]
}
