// [show]
kernel void produce(write_only pipe int out)
{
    int packet = 1;
    write_pipe(out, &packet);
}

kernel void consume(read_only pipe int in, global int *sum)
{
    int packet;
    if (read_pipe(in, &packet) == 0)
        atomic_add(sum, packet);
}
// [/show]
