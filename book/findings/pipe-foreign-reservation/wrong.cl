void send_one(write_only pipe int p, reserve_id_t id)
{
    const int one = 1;
    if (is_valid_reserve_id(id)) {
        write_pipe(p, id, 0, &one); // expect: pipe-foreign-reservation
        commit_write_pipe(p, id);
    }
}

// [show]
kernel void first(write_only pipe int p, global reserve_id_t *saved)
{
    saved[1] = reserve_write_pipe(p, 1);
    send_one(p, saved[1]);
}

kernel void second(write_only pipe int p, global reserve_id_t *saved)
{
    send_one(p, saved[1]);
}
// [/show]

kernel void consume(read_only pipe int p, global int *sum)
{
    int packet;
    if (read_pipe(p, &packet) == 0)
        atomic_add(sum, packet);
}
