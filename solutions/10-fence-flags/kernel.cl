#define GROUP 64 // work-items in a work-group

// Puts each row in order and finds its biggest jump, as problem.h says.
kernel void restore(global const int *samples, global const uint *places, global int *ordered,
                    global uint *jumps, uint width)
{
    //> // TODO: Find this work-group's row, and store each of its samples in its place in
    //> // `ordered`. The work-items share the job (about 6 lines).
    const uint item = get_local_id(0);
    const size_t row = get_group_id(0), start = row * width;
    global int *const recording = ordered + start;
    for (uint j = item; j < width; j += GROUP)
        recording[places[start + j]] = samples[start + j];
    barrier(CLK_GLOBAL_MEM_FENCE); // the whole row is in place before anyone reads it
    //<

    //> // TODO: Let each work-item find the biggest jump in its share of the row (about 6 lines).
    local uint biggest[GROUP];
    uint jump = 0;
    for (uint j = item + 1; j < width; j += GROUP)
        jump = max(jump, abs_diff(recording[j], recording[j - 1]));
    biggest[item] = jump;
    barrier(CLK_LOCAL_MEM_FENCE); // every cell is written before work-item 0 reads them
    //<

    //> // TODO: Combine the work-items' jumps through local memory into jumps[row] (about 5 lines).
    if (item == 0) {
        for (uint other = 1; other < GROUP; other++)
            jump = max(jump, biggest[other]);
        jumps[row] = jump;
    }
    //<
}
