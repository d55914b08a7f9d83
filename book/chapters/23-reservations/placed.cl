kernel void place(write_only pipe int numbers)
{
    const int me = get_global_id(0);
    const reserve_id_t one = reserve_write_pipe(numbers, 1);
    if (is_valid_reserve_id(one)) {
        write_pipe(numbers, one, me, &me); // expect: pipe-index
        commit_write_pipe(numbers, one);
    }
}
