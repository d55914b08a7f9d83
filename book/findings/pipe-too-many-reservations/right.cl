kernel void produce(write_only pipe int p)
{
    const int header = 1, body = 1;
    // [show]
    const reserve_id_t both = reserve_write_pipe(p, 2);
    if (is_valid_reserve_id(both)) {
        write_pipe(p, both, 0, &header);
        write_pipe(p, both, 1, &body);
        commit_write_pipe(p, both);
    }
    // [/show]
}

kernel void consume(read_only pipe int p, global int *sum)
{
    int packet;
    if (read_pipe(p, &packet) == 0)
        atomic_add(sum, packet);
}
