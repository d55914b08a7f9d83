kernel void produce(write_only pipe int p)
{
    const int one = 1;
    const bool sends = get_local_id(0) % 2 == 0;
    // [show]
    const uint count = sends ? get_local_size(0) / 2 : 0;
    const reserve_id_t id = work_group_reserve_write_pipe(p, count); // expect: pipe-group-arguments
    // [/show]
    if (is_valid_reserve_id(id)) {
        if (sends)
            write_pipe(p, id, get_local_id(0) / 2, &one);
        work_group_commit_write_pipe(p, id);
    }
}

kernel void consume(read_only pipe int p, global int *sum)
{
    int packet;
    if (read_pipe(p, &packet) == 0)
        atomic_add(sum, packet);
}
