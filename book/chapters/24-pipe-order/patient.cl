kernel void insist(write_only pipe int numbers)
{
    const int number = get_global_id(0);
    while (write_pipe(numbers, &number) != 0) // expect: pipe-wait
        continue;
}
