// Numbers go through a pipe: one at a time, four to a work-item, or a block to a work-group.
kernel void write_group(write_only pipe uint numbers)
{
    const uint number = get_global_id(0);
    const reserve_id_t block = work_group_reserve_write_pipe(numbers, get_local_size(0));
    if (is_valid_reserve_id(block)) {
        write_pipe(numbers, block, get_local_id(0), &number);
        work_group_commit_write_pipe(numbers, block);
    }
}

kernel void read_group(read_only pipe uint numbers, global uint *out)
{
    const reserve_id_t block = work_group_reserve_read_pipe(numbers, get_local_size(0));
    if (is_valid_reserve_id(block)) {
        read_pipe(numbers, block, get_local_id(0), &out[get_global_id(0)]);
        work_group_commit_read_pipe(numbers, block);
    }
}

kernel void write_plain(write_only pipe uint numbers)
{
    const uint number = get_global_id(0);
    write_pipe(numbers, &number);
}

kernel void read_plain(read_only pipe uint numbers, global uint *out)
{
    read_pipe(numbers, &out[get_global_id(0)]);
}

kernel void write_four(write_only pipe uint numbers)
{
    const reserve_id_t block = reserve_write_pipe(numbers, 4);
    if (is_valid_reserve_id(block)) {
        for (uint i = 0; i < 4; i++)
            write_pipe(numbers, block, i, &i);
        commit_write_pipe(numbers, block);
    }
}

kernel void read_four(read_only pipe uint numbers, global uint *out)
{
    const reserve_id_t block = reserve_read_pipe(numbers, 4);
    if (is_valid_reserve_id(block)) {
        for (uint i = 0; i < 4; i++)
            read_pipe(numbers, block, i, &out[4 * get_global_id(0) + i]);
        commit_read_pipe(numbers, block);
    }
}
