kernel void produce(write_only pipe int3 p)
{
    const int3 packet = (int3)(0, 0, 1);
    write_pipe(p, &packet); // expect: pipe-packet-size
}

kernel void consume(read_only pipe int3 p, global int *sum)
{
    int3 packet;
    if (read_pipe(p, &packet) == 0)
        atomic_add(sum, packet.z);
}
