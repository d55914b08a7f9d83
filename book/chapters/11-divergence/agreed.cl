// Gives the start of the first page that holds WANTED, or a start past the end if none does.
kernel void search(global const int *numbers, global int *answer)
{
    local int found;
    const uint me = get_local_id(0), page = get_local_size(0);
    if (me == 0)
        found = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // the flag is down before anyone raises it

    uint start = 0;
    // [loop]
    for (; start < COUNT; start += page) {
        if (start + me < COUNT && numbers[start + me] == WANTED)
            atomic_or(&found, 1);
        barrier(CLK_LOCAL_MEM_FENCE); // the whole page is searched before the test
        const bool stop = found;
        barrier(CLK_LOCAL_MEM_FENCE); // all have a copy before the flag can change
        if (stop)
            break;
    }
    // [/loop]
    if (me == 0)
        answer[0] = start;
}
