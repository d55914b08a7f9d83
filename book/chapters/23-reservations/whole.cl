// [speak]
constant char text[] = "cat,owl,bee,fox,";

kernel void speak(write_only pipe char letters)
{
    const reserve_id_t word = reserve_write_pipe(letters, 4);
    if (is_valid_reserve_id(word)) {
        for (uint i = 0; i < 4; i++) {
            const char letter = text[4 * get_global_id(0) + i];
            write_pipe(letters, word, i, &letter);
        }
        commit_write_pipe(letters, word);
    }
}
// [/speak]

kernel void listen(read_only pipe char letters, global int *heard)
{
    for (char letter; read_pipe(letters, &letter) == 0;)
        *heard++ = letter;
}
