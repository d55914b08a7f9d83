// The work-group collective functions. A wrong value shows as a write out of bounds.
#define LID ((int)get_local_id(0))
#define GID get_global_id(0)
#define CHECK(condition) ((condition) ? 0 : (out[-1] = 0))

kernel void values(global const int *in, global int *out)
{
    CHECK(work_group_reduce_add(-LID) == -2016);
    CHECK(work_group_reduce_min(LID - 3) == -3);
    CHECK(work_group_reduce_max((uint)(LID - 3)) == UINT_MAX);
    CHECK(work_group_reduce_add(0.5f) == 32);
    CHECK(work_group_scan_inclusive_add(1L << 40) == (LID + 1L) << 40);
    CHECK(work_group_scan_exclusive_add(2) == 2 * LID);
    CHECK(work_group_scan_exclusive_max(-LID) == (LID ? 0 : INT_MIN));
    CHECK(work_group_scan_exclusive_min(1.5f) == (LID ? 1.5f : INFINITY));
    CHECK(work_group_all(LID + 1));
    CHECK(!work_group_all(LID));
    CHECK(work_group_any(LID == 9));
    int only_one_has_it;
    if (LID == 5)
        only_one_has_it = 7;
    CHECK(work_group_broadcast(only_one_has_it, 5) == 7);
}

kernel void features(global const int *in, global int *out)
{
#if __OPENCL_VERSION__ < 300 || !__opencl_c_fp64 || !__opencl_c_work_group_collective_functions
    CHECK(false);
#endif
}

kernel void by_two_ids(global const int *in, global int *out)
{
    CHECK(work_group_broadcast(get_local_linear_id(), 1, 2) == 9);
}

kernel void until_all_are_done(global const int *in, global int *out)
{
    int left = LID == 63 ? 200 : 0;
    while (work_group_any(left))
        left -= left > 0;
    out[GID] = left;
}

kernel void inside_the_guard(global const int *in, global int *out)
{
    if (GID < 250)
        out[GID] = work_group_reduce_add(in[GID]); // expect: divergent-barrier
}

kernel void taken_for_a_barrier(global const int *in, global int *out)
{
    local int tile[64];
    tile[LID] = in[GID];
    const int most = work_group_reduce_max(in[GID]);
    out[GID] = most - tile[63 - LID]; // expect: local-race
}

kernel void from_nobody(global const int *in, global int *out)
{
    out[GID] = work_group_broadcast(in[GID], 64); // expect: out-of-bounds
}

kernel void sum_of_garbage(global const int *in, global int *out)
{
    int part;
    if (LID < 60)
        part = 1;
    out[GID] = work_group_reduce_add(part); // expect: uninitialised-private
}
