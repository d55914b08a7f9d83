// [show]
kernel void relay(write_only pipe int out, read_only pipe int in, global int *sum)
{
    int packet = 1;
    write_pipe(out, &packet);
    if (read_pipe(in, &packet) == 0) // expect: pipe-both-ends
        atomic_add(sum, packet);
}
// [/show]
