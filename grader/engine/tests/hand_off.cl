// Hand-offs between groups. In the first kernels each is right; in the rest one part is wrong.
#define LID get_local_id(0)
#define GID get_global_id(0)
#define PARAMETERS global const int *in, global int *data, global atomic_int *count
#define BOTH (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define LAST (get_num_groups(0) - 1)

int arrive(global atomic_int *count)
{
    return atomic_fetch_add_explicit(count, 1, memory_order_acq_rel, memory_scope_device);
}

int arrive_relaxed(atomic_int *count)
{
    return atomic_fetch_add_explicit(count, 1, memory_order_relaxed, memory_scope_device);
}

void finish(global int *data)
{
    data[LID] += data[64 + LID] + data[128 + LID] + data[192 + LID];
}

kernel void through_barriers(PARAMETERS)
{
    local bool last;
    data[GID] = in[GID];
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (LID == 5)
        last = arrive(count) == LAST;
    barrier(BOTH);
    if (last)
        finish(data);
}

kernel void through_fences(PARAMETERS)
{
    local bool last;
    data[GID] = in[GID];
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (LID == 0) {
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
        last = arrive_relaxed(count) == LAST;
        if (last)
            atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
    }
    barrier(BOTH);
    if (last)
        finish(data);
}

kernel void through_wide_barriers(PARAMETERS)
{
    local bool last;
    data[GID] = in[GID];
    work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
    if (LID == 0)
        last = arrive_relaxed(count) == LAST;
    work_group_barrier(BOTH, memory_scope_device);
    if (last)
        finish(data);
}

kernel void every_item_signals(PARAMETERS)
{
    data[GID] = in[GID];
    if (atomic_fetch_add(count, 1) == get_global_size(0) - 1)
        for (int i = 1; i < get_global_size(0); i++)
            data[0] += data[i];
}

kernel void release_then_a_separate_acquire(PARAMETERS)
{
    data[GID] = in[GID];
    if (atomic_fetch_add_explicit(count, 1, memory_order_release, memory_scope_device) == 255 &&
        atomic_load_explicit(count, memory_order_acquire, memory_scope_device))
        data[0] = data[100] + data[200];
}

kernel void two_levels(PARAMETERS)
{
    data[GID] = in[GID];
    if (arrive(&count[1 + GID % 4]) == 63 && arrive(count) == 3)
        for (int i = 1; i < get_global_size(0); i++)
            data[0] += data[i];
}

kernel void within_a_group(PARAMETERS, local int *scratch)
{
    local atomic_int done;
    if (LID == 0)
        atomic_init(&done, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    scratch[LID] = in[GID];
    if (atomic_fetch_add_explicit(&done, 1, memory_order_acq_rel, memory_scope_work_group) == 63)
        data[GID] = scratch[0] + scratch[31] + scratch[63];
}

kernel void retry_loop(PARAMETERS)
{
    int seen = atomic_load(count);
    while (!atomic_compare_exchange_weak(count, &seen, seen + in[GID]))
        continue;
}

kernel void no_barrier_before(PARAMETERS)
{
    local bool last;
    data[GID] = in[GID];
    if (LID == 0)
        last = atomic_fetch_add(count, 1) == LAST; // expect: hand-off-early
    barrier(BOTH);
    if (last)
        finish(data);
}

kernel void local_barrier_after(PARAMETERS)
{
    local bool last;
    if (LID == 0) {
        data[get_group_id(0)] = 1;
        last = atomic_fetch_add(count, 1) == LAST; // expect: hand-off-order
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (last && LID == 1)
        data[9] = data[0];
}

kernel void no_acquire(PARAMETERS)
{
    data[GID] = in[GID];
    if (atomic_fetch_add_explicit(count, 1, memory_order_release) == 255) // expect: hand-off-order
        data[GID] = data[0];
}

kernel void old_atomic_and_fence(global const int *in, global int *data, global int *count)
{
    data[GID] = in[GID];
    mem_fence(CLK_GLOBAL_MEM_FENCE); // expect: hand-off-scope
    if (atomic_inc(count) == 255)
        data[GID] = data[0];
}

kernel void group_scope(PARAMETERS)
{
    const memory_scope scope = memory_scope_work_group;
    atomic_fetch_add_explicit(count, 1, memory_order_acq_rel, scope); // expect: hand-off-scope
}

kernel void waits_properly_ordered(PARAMETERS)
{
    if (GID == 0)
        atomic_store(count, 1);
    if (GID == 64)
        while (!atomic_load(count)) // expect: group-wait
            continue;
}

kernel void one_of_many_is_late(PARAMETERS)
{
    data[GID] = in[GID];
    const bool last = atomic_fetch_add(count, 1) == 255; // expect: hand-off-early
    if (GID == 200)
        data[GID] = 0;
    for (int i = 1; last && i < get_global_size(0); i++)
        data[0] += data[i];
}

kernel void every_defined_order(PARAMETERS)
{
    global atomic_int *const own = count + GID;
    atomic_store_explicit(own, 1, memory_order_seq_cst, memory_scope_work_group);
    int seen = atomic_load_explicit(own, memory_order_seq_cst, memory_scope_work_group);
    atomic_compare_exchange_strong_explicit(own, &seen, 2, memory_order_acq_rel,
                                            memory_order_acquire, memory_scope_work_group);
}

kernel void store_that_acquires(PARAMETERS)
{
    atomic_store_explicit(count, 1, memory_order_acq_rel); // expect: hand-off-order
}

kernel void load_that_releases(PARAMETERS)
{
    data[GID] = atomic_load_explicit(count, memory_order_acq_rel); // expect: hand-off-order
}

kernel void failure_that_releases(PARAMETERS)
{
    const memory_order both = memory_order_acq_rel;
    int seen = 0;
    atomic_compare_exchange_weak_explicit(count, &seen, 1, both, both); // expect: hand-off-order
}

kernel void scope_of_one_item(PARAMETERS)
{
    const memory_scope scope = memory_scope_work_item;
    atomic_store_explicit(count + GID, 1, memory_order_relaxed, scope); // expect: hand-off-scope
}
