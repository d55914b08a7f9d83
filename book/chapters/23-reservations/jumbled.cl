// [speak]
constant char text[] = "cat,owl,bee,fox,";

kernel void speak(write_only pipe char letters)
{
    for (uint i = 0; i < 4; i++) {
        const char letter = text[4 * get_global_id(0) + i];
        write_pipe(letters, &letter);
    }
}
// [/speak]

kernel void listen(read_only pipe char letters, global int *heard)
{
    for (char letter; read_pipe(letters, &letter) == 0;)
        *heard++ = letter;
}
