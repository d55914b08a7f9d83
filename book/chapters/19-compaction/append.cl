kernel void find_words(global const char *text, global uint *starts, global uint *words)
{
    const uint i = get_global_id(0);
    if (text[i] > ' ' && (i == 0 || text[i - 1] == ' '))
        starts[atomic_inc(words)] = i;
}
