kernel void chain(global const int *in, global int *out, global int *state)
{
    const int group = get_group_id(0);
    if (get_local_id(0) != 0)
        return;
    // [show]
    while (atomic_or(&state[0], 0) != group) // expect: group-wait
        continue;
    atomic_add(&state[1], in[group]);
    atomic_inc(&state[0]);
    // [/show]
}
