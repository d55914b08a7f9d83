// A producer makes a number for each work-item, and a consumer stores the square of each.
kernel void to_buffer(global uint *between)
{
    between[get_global_id(0)] = get_global_id(0);
}

kernel void from_buffer(global const uint *between, global uint *squares)
{
    const uint number = between[get_global_id(0)];
    squares[get_global_id(0)] = number * number;
}

kernel void to_pipe(write_only pipe uint between)
{
    const uint number = get_global_id(0);
    write_pipe(between, &number);
}

kernel void from_pipe(read_only pipe uint between, global uint *squares)
{
    uint number;
    if (read_pipe(between, &number) == 0)
        squares[get_global_id(0)] = number * number;
}
