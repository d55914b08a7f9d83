kernel void produce(write_only pipe int p)
{
    const int header = 1, body = 1;
    // [show]
    const reserve_id_t first = reserve_write_pipe(p, 1);
    const reserve_id_t second = reserve_write_pipe(p, 1); // expect: pipe-too-many-reservations
    if (is_valid_reserve_id(first) && is_valid_reserve_id(second)) {
        write_pipe(p, first, 0, &header);
        write_pipe(p, second, 0, &body);
        commit_write_pipe(p, first);
        commit_write_pipe(p, second);
    }
    // [/show]
}

kernel void consume(read_only pipe int p, global int *sum)
{
    int packet;
    if (read_pipe(p, &packet) == 0)
        atomic_add(sum, packet);
}
