kernel void produce(write_only pipe int p)
{
    const int one = 1;
    write_pipe(p, &one);
}

kernel void consume(read_only pipe int p, global int *count)
{
    // [show]
    int packet;
    if (read_pipe(p, &packet) == 0)
        atomic_inc(count);
    // [/show]
}
