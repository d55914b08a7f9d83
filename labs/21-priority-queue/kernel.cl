typedef uint2 entry;                  // x is the score, and y is the id
#define NOBODY ((entry)(0, UINT_MAX)) // weaker than any real entry

// Is a stronger than b? problem.h has the rule.
bool beats(entry a, entry b)
{
    // TODO: Compare the two entries (1 line).
    return false;
}

// `heap` holds k entries, with the weakest in heap[0]. If the newcomer beats that one, it takes its
// place and sinks to where it belongs. This is serial code: nobody else may be using the heap.
void offer(local entry *heap, uint k, entry newcomer)
{
    if (!beats(newcomer, heap[0]))
        return;
    uint hole = 0;
    for (uint child = 1; child < k; child = 2 * hole + 1) {
        if (child + 1 < k && beats(heap[child], heap[child + 1]))
            child++;
        if (!beats(newcomer, heap[child]))
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = newcomer;
}

// Shares the n entries of `in` among the work-groups. Group g leaves the k strongest of its share
// in out[g * k] onwards, in any order, with NOBODY in any places that it cannot fill.
kernel void strongest(global const entry *in, uint n, uint k, global entry *out)
{
    local entry heap[LARGEST_K];
    local entry waiting[GROUP_SIZE]; // entries on their way to the heap
    local uint count;                // how many are waiting
    const uint me = get_local_id(0), group = get_group_id(0);

    // TODO: Start with a heap of NOBODY, and none waiting (about 5 lines).

    // TODO: Feed the group's share to the heap, a batch at a time (about 15 lines).

    // TODO: Write the heap out (2 lines).
}
