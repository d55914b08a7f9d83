// [speak]
constant char text[] = "cat,owl,bee,fox,";

kernel void speak(write_only pipe char letters)
{
    const char letter = text[get_global_id(0)];
    const reserve_id_t word = work_group_reserve_write_pipe(letters, 4);
    if (is_valid_reserve_id(word)) {
        write_pipe(letters, word, get_local_id(0), &letter);
        work_group_commit_write_pipe(letters, word);
    }
}
// [/speak]

kernel void listen(read_only pipe char letters, global int *heard)
{
    for (char letter; read_pipe(letters, &letter) == 0;)
        *heard++ = letter;
}
