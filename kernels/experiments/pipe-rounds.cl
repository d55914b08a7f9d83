// A round of as many packets as there are work-items.
kernel void fill(write_only pipe uint numbers)
{
    const uint item = get_global_id(0);
    write_pipe(numbers, &item);
}

kernel void drain(read_only pipe uint numbers, global uint *totals)
{
    uint number;
    if (read_pipe(numbers, &number) == 0)
        totals[get_global_id(0)] += number;
}
