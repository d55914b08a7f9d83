constant char word[] = "pipeline";

kernel void produce(write_only pipe char letters)
{
    const char letter = word[get_global_id(0)];
    const reserve_id_t pair = work_group_reserve_write_pipe(letters, 2);
    if (is_valid_reserve_id(pair)) {
        write_pipe(letters, pair, get_local_id(0), &letter);
        work_group_commit_write_pipe(letters, pair);
    }
}

kernel void consume(read_only pipe char letters, global int *loud)
{
    const reserve_id_t pair = work_group_reserve_read_pipe(letters, 2);
    if (is_valid_reserve_id(pair)) {
        char letter;
        read_pipe(letters, pair, get_local_id(0), &letter);
        work_group_commit_read_pipe(letters, pair);
        loud[get_global_id(0)] = letter - 'a' + 'A';
    }
}
