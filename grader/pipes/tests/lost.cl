kernel void lose_a_packet(write_only pipe int p)
{
    const int one = 1;
    write_pipe(p, &one); // expect: pipe-failure-ignored
}
