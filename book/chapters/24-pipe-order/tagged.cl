constant char word[] = "pipeline";

// [tagged]
kernel void produce(write_only pipe char2 letters)
{
    const char2 tagged = (char2)(get_global_id(0), word[get_global_id(0)]);
    write_pipe(letters, &tagged);
}

kernel void consume(read_only pipe char2 letters, global int *loud)
{
    for (char2 tagged; read_pipe(letters, &tagged) == 0;)
        loud[tagged.x] = tagged.y - 'a' + 'A';
}
// [/tagged]
