kernel void produce(write_only pipe int p)
{
    const int one = 1;
    // [show]
    const reserve_id_t id = reserve_write_pipe(p, 1);
    if (is_valid_reserve_id(id)) {
        write_pipe(p, id, 0, &one);
        commit_write_pipe(p, id);
    }
    // [/show]
}

kernel void consume(read_only pipe int p, global int *sum)
{
    int packet;
    if (read_pipe(p, &packet) == 0)
        atomic_add(sum, packet);
}
