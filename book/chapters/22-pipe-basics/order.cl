// [announce]
kernel void announce(write_only pipe int ids)
{
    const int id = get_global_id(0);
    write_pipe(ids, &id);
}
// [/announce]

kernel void listen(read_only pipe int ids, global int *heard)
{
    while (read_pipe(ids, heard) == 0)
        heard++;
}
