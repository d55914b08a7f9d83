kernel void id_in_local_memory(write_only pipe int p)
{
    local reserve_id_t id;
    const int one = 1;
    id = work_group_reserve_write_pipe(p, get_local_size(0));
    if (is_valid_reserve_id(id)) {
        write_pipe(p, id, get_local_id(0), &one);
        work_group_commit_write_pipe(p, id);
    }
}

kernel void drain_by_groups(read_only pipe int p, global int *sum)
{
    for (reserve_id_t id; is_valid_reserve_id(id = work_group_reserve_read_pipe(p, 1));) {
        int packet;
        read_pipe(p, id, 0, &packet);
        if (get_local_id(0) == 1)
            atomic_add(sum, packet);
        work_group_commit_read_pipe(p, id);
    }
}

kernel void one_item_reserves_for_all(write_only pipe int p)
{
    local reserve_id_t id;
    const int one = 1, two = 2;
    if (get_local_id(0) == 0)
        id = reserve_write_pipe(p, get_local_size(0));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_valid_reserve_id(id)) {
        write_pipe(p, id, get_local_id(0), &two);
        write_pipe(p, id, get_local_id(0), &one);
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0 && is_valid_reserve_id(id))
        commit_write_pipe(p, id);
}

kernel void drain_by_count(read_only pipe int p, global int *sum)
{
    int packet;
    while (get_pipe_num_packets(p) > 0)
        if (read_pipe(p, &packet) == 0)
            atomic_add(sum, packet);
}

kernel void send_zeros(write_only pipe int p)
{
    for (uint i = 1; i <= get_pipe_max_packets(p); i++) {
        const int is_last = i == get_pipe_max_packets(p);
        write_pipe(p, &is_last);
    }
}

kernel void drain_to_the_end_mark(read_only pipe int p, global int *count)
{
    int is_last = 0;
    while (read_pipe(p, &is_last), !is_last)
        ++*count;
}

kernel void leave_a_gap(write_only pipe int p)
{
    const int one = 1;
    const reserve_id_t id = work_group_reserve_write_pipe(p, 4);
    if (!is_valid_reserve_id(id))
        return;
    if (get_local_id(0) < 2)
        write_pipe(p, id, get_local_id(0), &one);
    work_group_commit_write_pipe(p, id);
}

kernel void skip_the_gap(read_only pipe int p, global int *sum)
{
    const reserve_id_t id = work_group_reserve_read_pipe(p, 4);
    if (!is_valid_reserve_id(id))
        return;
    int packet;
    read_pipe(p, id, get_local_id(0), &packet);
    work_group_commit_read_pipe(p, id);
    if (get_local_id(0) < 2)
        atomic_add(sum, packet);
}

typedef struct {
    char flag;
    int value;
} padded;

kernel void send_padded(write_only pipe padded p, global int *refused)
{
    padded packet;
    packet.flag = 1;
    packet.value = 1;
    if (write_pipe(p, &packet) < 0)
        atomic_inc(refused);
}

kernel void try_a_hundred_times(read_only pipe padded p, global int *sum)
{
    padded packet;
    for (int i = 0; i < 100; i++)
        if (read_pipe(p, &packet) == 0)
            atomic_add(sum, packet.flag * packet.value);
}

kernel void both_kinds_in_turn(write_only pipe int p)
{
    const int one = 1;
    const reserve_id_t mine = reserve_write_pipe(p, 1);
    if (is_valid_reserve_id(mine)) {
        write_pipe(p, mine, 0, &one);
        commit_write_pipe(p, mine);
    }
    const reserve_id_t ours = work_group_reserve_write_pipe(p, get_local_size(0));
    if (is_valid_reserve_id(ours)) {
        write_pipe(p, ours, get_local_id(0), &one);
        work_group_commit_write_pipe(p, ours);
    }
}

// The runtime's barriers stand under a condition here, with divergent code after them.
kernel void filter_by_groups(write_only pipe int p)
{
    local uint kept;
    if (get_local_id(0) == 0)
        kept = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    const int number = get_global_id(0);
    const bool keeps = number % 3 == 1 && get_group_id(0) != 2;
    const uint index = keeps ? atomic_inc(&kept) : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (kept > 0) {
        const reserve_id_t id = work_group_reserve_write_pipe(p, kept);
        if (is_valid_reserve_id(id)) {
            if (keeps)
                write_pipe(p, id, index, &number);
            work_group_commit_write_pipe(p, id);
        }
    }
}

kernel void drain_in_shrinking_blocks(read_only pipe int p, global int *sum)
{
    for (uint block = get_local_size(0); block > 0;) {
        const reserve_id_t id = work_group_reserve_read_pipe(p, block);
        if (!is_valid_reserve_id(id)) {
            block /= 2;
            continue;
        }
        int packet;
        if (get_local_id(0) < block && read_pipe(p, id, get_local_id(0), &packet) == 0)
            atomic_add(sum, packet);
        work_group_commit_read_pipe(p, id);
    }
}
