kernel void send_odd(write_only pipe int odd)
{
    const int number = 1 + get_global_id(0);
    const uint own = number % 2; // the packets that this work-item has to send
    reserve_id_t id = work_group_reserve_write_pipe(odd, own); // expect: pipe-group-arguments
    if (is_valid_reserve_id(id)) {
        if (own > 0)
            write_pipe(odd, id, 0, &number);
        work_group_commit_write_pipe(odd, id);
    }
}
