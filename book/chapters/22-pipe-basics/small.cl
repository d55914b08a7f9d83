// [split]
kernel void split(write_only pipe int factors)
{
    int number = 10 + get_global_id(0);
    for (int prime = 2; number > 1; prime++)
        for (; number % prime == 0; number /= prime)
            write_pipe(factors, &prime); // expect: pipe-failure-ignored
}
// [/split]

// [count]
kernel void count(read_only pipe int factors, global int *powers)
{
    int prime;
    while (read_pipe(factors, &prime) == 0)
        atomic_inc(&powers[prime]);
}
// [/count]
