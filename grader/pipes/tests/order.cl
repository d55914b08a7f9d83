kernel void send_id(write_only pipe int p)
{
    const int id = get_global_id(0);
    write_pipe(p, &id);
}

kernel void send_in_order(write_only pipe int p)
{
    for (int i = 0; get_global_id(0) == 0 && i < get_global_size(0); i++)
        write_pipe(p, &i);
}

kernel void send_two(write_only pipe int p)
{
    const int id = get_global_id(0);
    write_pipe(p, &id);
    write_pipe(p, &id);
}

kernel void send_pair(write_only pipe int p)
{
    const int id = get_global_id(0);
    const reserve_id_t pair = reserve_write_pipe(p, 2);
    write_pipe(p, pair, 0, &id);
    write_pipe(p, pair, 1, &id);
    commit_write_pipe(p, pair);
}

kernel void packets_ascend(read_only pipe int p, global int *failed)
{
    for (int i = 0, packet; get_global_id(0) == 0 && read_pipe(p, &packet) == 0; i++)
        *failed |= packet != i;
}

kernel void packet_matches_item(read_only pipe int p, global int *failed)
{
    int packet;
    if (read_pipe(p, &packet) == 0)
        atomic_or(failed, packet != get_global_id(0));
}

kernel void groups_stay_together(read_only pipe int p, global int *failed)
{
    for (int a, b; get_global_id(0) == 0 && read_pipe(p, &a) == 0 && read_pipe(p, &b) == 0;)
        *failed |= a / 2 != b / 2;
}

kernel void pairs_stay_together(read_only pipe int p, global int *failed)
{
    for (int a, b; get_global_id(0) == 0 && read_pipe(p, &a) == 0 && read_pipe(p, &b) == 0;)
        *failed |= a != b;
}

kernel void two_reads_give_a_pair(read_only pipe int p, global int *failed)
{
    int a, b;
    if (read_pipe(p, &a) == 0 && read_pipe(p, &b) == 0)
        atomic_or(failed, a != b);
}
