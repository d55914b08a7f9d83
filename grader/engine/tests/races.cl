// Races, one to a kernel.
#define LID get_local_id(0)
#define GID get_global_id(0)

kernel void reuse_without_barrier(global const int *in, global int *out)
{
    local int tile[64];
    int sum = 0;
    for (int turn = 0; turn < 2; turn++) {
        tile[LID] = in[GID] + turn;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += tile[63 - LID]; // expect: local-race
    }
    out[GID] = sum;
}

kernel void fence_for_barrier(global const int *in, global int *out)
{
    volatile local int tile[64];
    tile[LID] = in[GID];
    mem_fence(CLK_LOCAL_MEM_FENCE);
    out[GID] = tile[LID ? LID - 1 : 0]; // expect: local-race
}

kernel void global_flag_for_local(global const int *in, global int *out, global int *zeros,
                                  local int *scratch)
{
    scratch[LID] = in[GID];
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[GID] = scratch[LID ^ 1]; // expect: local-race
}

kernel void same_value(global const int *in, global int *out)
{
    out[get_group_id(0)] = 1; // expect: global-race
}

kernel void groups_on_a_diagonal(global const int *in, global int *out)
{
    if (get_local_id(0) + get_local_id(1) == 0)
        out[get_group_id(0) + get_group_id(1)] = in[GID]; // expect: global-race
}

kernel void groups_in_depth(global const int *in, global int *out)
{
    out[get_global_id(1) * 4 + GID] = get_global_id(2); // expect: global-race
}

kernel void barrier_across_groups(global const int *in, global int *out, global int *staged)
{
    out[GID] = in[GID];
    barrier(CLK_GLOBAL_MEM_FENCE);
    staged[GID] = out[(GID + 64) % 256]; // expect: global-race
}

kernel void reset_in_the_launch(global const int *in, global int *out, global int *sum)
{
    if (GID == 0)
        *sum = 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    atomic_add(sum, in[GID]); // expect: global-race
}

kernel void one_byte_of_a_word(global const int *in, global int *out)
{
    out[GID] = 0;
    if (GID == 5)
        ((global char *)out)[4 * 9 + 3] = 1; // expect: global-race
}

kernel void in_place(global const int *in, global int *out)
{
    out[GID] = in[GID ^ 1]; // expect: global-race
}

kernel void bins_not_yet_clear(global const int *in, global int *out)
{
    local int bins[64];
    bins[LID] = 0;
    atomic_inc(&bins[63 - LID]); // expect: local-race
    barrier(CLK_LOCAL_MEM_FENCE);
    out[GID] = bins[LID];
}

kernel void read_before_the_wait(global const int *in, global int *out)
{
    local int tile[64];
    event_t copied = async_work_group_copy(tile, in, 64, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[GID] = tile[LID]; // expect: local-race
    wait_group_events(1, &copied);
}

kernel void copy_before_the_barrier(global const int *in, global int *out)
{
    local int tile[64];
    tile[LID] = in[GID];
    event_t copied = async_work_group_copy(out + GID - LID, tile, 64, 0); // expect: local-race
    wait_group_events(1, &copied);
}

kernel void stop_flag_overwritten(global const int *in, global int *out)
{
    local int more;
    int turn = 0;
    do {
        if (LID == 0)
            more = turn < 3;
        barrier(CLK_LOCAL_MEM_FENCE);
        turn++;
    } while (more); // expect: local-race
    out[GID] = turn;
}

kernel void one_pixel(read_only image2d_t in, write_only image2d_t out)
{
    write_imagef(out, (int2)(GID, 0), get_global_id(1)); // expect: global-race
}

kernel void named_lane(global const int *in, global int *out, global int4 *zeros)
{
    if (GID < 2)
        zeros[GID].y = zeros[1 - GID].zy.y; // expect: global-race
}

kernel void whole_vector_copied(global const int *in, global int *out, global int4 *zeros)
{
    if (GID < 2) {
        const int4 other = zeros[1 - GID];
        zeros[GID].w = other.x; // expect: global-race
    }
}

kernel void counts_beside_a_key(global const int *in, global int *out, global int *zeros)
{
    if (LID == 0 && atomic_cmpxchg(&zeros[0], 0, 7) <= 7)
        zeros[1]++; // expect: global-race
}

#line 900 "generated.cl"
kernel void after_a_line_directive(global const int *in, global int *out)
{
    out[GID / 2] = in[GID]; // expect: global-race
}
