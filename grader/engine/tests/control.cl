// Divergent barriers, waits and endless loops, one to a kernel.
#define LID get_local_id(0)
#define GID get_global_id(0)

kernel void both_arms(global const int *in, global int *out)
{
    if (LID % 2)
        barrier(CLK_LOCAL_MEM_FENCE); // expect: divergent-barrier
    else
        barrier(CLK_LOCAL_MEM_FENCE);
}

void meet(void)
{
    barrier(CLK_LOCAL_MEM_FENCE); // expect: divergent-barrier
}

kernel void both_arms_by_a_helper(global const int *in, global int *out)
{
    if (LID < 32)
        meet();
    else
        meet();
}

kernel void different_turns(global const int *in, global int *out)
{
    for (int turn = 0; turn < 2; turn++)
        if (turn == LID % 2)
            barrier(CLK_LOCAL_MEM_FENCE); // expect: divergent-barrier
}

kernel void ragged_loop(global const int *in, global int *out)
{
    for (int i = LID; i < 100; i += 64)
        barrier(CLK_LOCAL_MEM_FENCE); // expect: divergent-barrier
}

kernel void different_flags(global const int *in, global int *out)
{
    barrier(LID ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE); // expect: divergent-barrier
}

kernel void barrier_of_atomics(global const int *in, global int *out, global int *count)
{
    if (LID == 0) {
        atomic_inc(count);
        for (int spins = 0; atomic_add(count, 0) < get_num_groups(0); spins++) // expect: group-wait
            out[GID] = spins;
    }
}

kernel void earlier_group(global const int *in, global int *out, volatile global int *flag)
{
    if (GID == 0)
        *flag = 1;
    if (GID == 64)
        while (!*flag) // expect: group-wait
            continue;
}

kernel void earlier_ticket(global const int *in, global int *out, global int *state)
{
    if (LID != 0)
        return;
    const int ticket = atomic_inc(&state[0]);
    while (ticket > 0 && !atomic_or(&state[ticket], 0)) // expect: group-wait
        continue;
    atomic_xchg(&state[ticket + 1], 1);
}

kernel void whole_group_waits(global const int *in, global int *out, global int *flag)
{
    local int seen;
    if (GID == 0)
        atomic_xchg(flag, 1);
    for (bool ready = get_group_id(0) == 0; !ready;) {
        if (LID == 0)
            seen = atomic_or(flag, 0); // expect: group-wait
        barrier(CLK_LOCAL_MEM_FENCE);
        ready = seen;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

kernel void spin_lock(global const int *in, global int *out, global int *state)
{
    while (atomic_cmpxchg(&state[0], 0, 1)) // expect: item-wait
        continue;
    state[1]++;
    atomic_xchg(&state[0], 0);
}

kernel void later_item(global const int *in, global int *out)
{
    volatile local int flag;
    if (LID == 0)
        flag = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (LID == 63)
        flag = 1;
    while (!flag) // expect: item-wait
        continue;
}

kernel void stride_of_zero(global const int *in, global int *out)
{
    for (int stride = 0; stride < 64; stride *= 2) // expect: hang
        barrier(CLK_LOCAL_MEM_FENCE);
}

// The items that skip the barrier also race, but only because they skip it.
kernel void barrier_inside_the_guard(global const int *in, global int *out)
{
    local int tile[64];
    if (GID < 250) {
        tile[LID] = in[GID];
        barrier(CLK_LOCAL_MEM_FENCE); // expect: divergent-barrier
    }
    out[GID] = tile[0];
}
