kernel void wrong_pipe(write_only pipe int p, write_only pipe int q)
{
    const reserve_id_t on_p = reserve_write_pipe(p, 1), on_q = reserve_write_pipe(q, 1);
    commit_write_pipe(q, on_q);
    commit_write_pipe(q, on_p); // expect: pipe-foreign-reservation
}

kernel void commit_without_barrier(write_only pipe int p)
{
    const int one = 1;
    const reserve_id_t id = work_group_reserve_write_pipe(p, 4);
    write_pipe(p, id, get_local_id(0), &one); // expect: pipe-use-after-commit
    if (get_local_id(0) == 0)
        commit_write_pipe(p, id);
}

kernel void everyone_commits(write_only pipe int p)
{
    const reserve_id_t id = work_group_reserve_write_pipe(p, 4);
    commit_write_pipe(p, id); // expect: pipe-use-after-commit
}

kernel void null_id(write_only pipe int p)
{
    commit_write_pipe(p, CLK_NULL_RESERVE_ID); // expect: pipe-invalid-reservation
}

kernel void narrow_gap(write_only pipe uchar p)
{
    const uchar one = 1;
    const reserve_id_t id = reserve_write_pipe(p, 2); // expect: pipe-packet-unwritten
    write_pipe(p, id, 0, &one);
    commit_write_pipe(p, id);
}

kernel void wait_for_room(write_only pipe int p)
{
    const int one = 1;
    for (int tries = 0; write_pipe(p, &one) < 0;) // expect: pipe-wait
        tries++;
}

kernel void wait_by_count(read_only pipe int p)
{
    while (get_pipe_num_packets(p) == 0) // expect: pipe-wait
        continue;
}

kernel void wait_together(read_only pipe int p)
{
    reserve_id_t id;
    do
        id = work_group_reserve_read_pipe(p, 2); // expect: pipe-wait
    while (!is_valid_reserve_id(id));
    work_group_commit_read_pipe(p, id);
}

kernel void use_what_was_not_read(read_only pipe int p, global int *out)
{
    int packet;
    read_pipe(p, &packet); // expect: pipe-failure-ignored
    out[1 + get_global_id(0)] = packet;
}

kernel void reservation_as_barrier(write_only pipe int p)
{
    local int staged[4];
    staged[get_local_id(0)] = 1;
    const reserve_id_t id = work_group_reserve_write_pipe(p, 4);
    write_pipe(p, id, get_local_id(0), &staged[3 - get_local_id(0)]); // expect: local-race
    work_group_commit_write_pipe(p, id);
}

kernel void two_for_the_group(write_only pipe int p)
{
    for (int i = 0; i < 2; i++)
        work_group_reserve_write_pipe(p, 1); // expect: pipe-too-many-reservations
}

kernel void own_within_the_groups(write_only pipe int p)
{
    work_group_reserve_write_pipe(p, 1);
    reserve_write_pipe(p, 1); // expect: pipe-too-many-reservations
}

kernel void groups_within_an_own(write_only pipe int p)
{
    if (get_local_id(0) == 2)
        reserve_write_pipe(p, 1);
    work_group_reserve_write_pipe(p, 1); // expect: pipe-too-many-reservations
}

kernel void leave_early(write_only pipe int p)
{
    if (get_global_id(0) >= 3)
        return;
    work_group_reserve_write_pipe(p, 3); // expect: pipe-divergent-call
}

kernel void index_by_id(write_only pipe int p)
{
    const int place = get_global_id(0) + 1;
    const reserve_id_t id = reserve_write_pipe(p, 1);
    write_pipe(p, id, place, &place); // expect: pipe-index
    commit_write_pipe(p, id);
}

// It races on the packets that index_by_id failed to write, which is no fault of its own.
kernel void place_by_packet(read_only pipe int p, global int *data)
{
    int place;
    if (read_pipe(p, &place) == 0)
        data[place & 7] = 0;
}
