// Each work-item makes `steps` atomic additions, to words picked at random from the first `words`,
// a power of two. The host defines MOST_WORDS.
static uint pick(uint step, uint words)
{
    const uint mixed = ((uint)get_global_id(0) * 40503U + step) * 2654435761U;
    return (mixed ^ mixed >> 15) * 2246822519U >> 16 & (words - 1);
}

kernel void in_global(global uint *far, uint words, uint steps)
{
    for (uint step = 0; step < steps; step++)
        atomic_add(&far[pick(step, words)], step);
}

kernel void in_local(global uint *far, uint words, uint steps)
{
    local uint near[MOST_WORDS];
    event_t copied = async_work_group_copy(near, far, words, 0);
    wait_group_events(1, &copied);
    barrier(CLK_LOCAL_MEM_FENCE); // the words have their first values
    for (uint step = 0; step < steps; step++)
        atomic_add(&near[pick(step, words)], step);
    barrier(CLK_LOCAL_MEM_FENCE); // the additions are over
    // One word is kept, so that the compiler cannot drop the work.
    if (get_local_id(0) == 0)
        far[MOST_WORDS + get_group_id(0)] = near[pick(0, words)];
}
