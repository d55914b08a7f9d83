kernel void produce(write_only pipe int p)
{
    const int one = 1;
    const reserve_id_t id = work_group_reserve_write_pipe(p, 3);
    if (!is_valid_reserve_id(id))
        return;
    // [show]
    if (get_local_id(0) < 3) {
        write_pipe(p, id, get_local_id(0), &one);
    }
    work_group_commit_write_pipe(p, id);
    // [/show]
}

kernel void consume(read_only pipe int p, global int *sum)
{
    int packet;
    if (read_pipe(p, &packet) == 0)
        atomic_add(sum, packet);
}
