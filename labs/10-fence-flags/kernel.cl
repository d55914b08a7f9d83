#define GROUP 64 // work-items in a work-group

// Puts each row in order and finds its biggest jump, as problem.h says.
kernel void restore(global const int *samples, global const uint *places, global int *ordered,
                    global uint *jumps, uint width)
{
    // TODO: Find this work-group's row, and store each of its samples in its place in
    // `ordered`. The work-items share the job (about 6 lines).

    // TODO: Let each work-item find the biggest jump in its share of the row (about 6 lines).

    // TODO: Combine the work-items' jumps through local memory into jumps[row] (about 5 lines).
}
