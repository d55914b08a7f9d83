typedef uint2 entry;                  // x is the score, and y is the id
#define NOBODY ((entry)(0, UINT_MAX)) // weaker than any real entry

// [beats]
// Is a stronger than b? problem.h has the rule.
bool beats(entry a, entry b)
{
    //> // TODO: Compare the two entries (1 line).
    //> return false;
    return a.x != b.x ? a.x > b.x : a.y < b.y;
    //<
}
// [/beats]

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

    // [start]
    //> // TODO: Start with a heap of NOBODY, and none waiting (about 5 lines).
    for (uint place = me; place < k; place += GROUP_SIZE)
        heap[place] = NOBODY;
    if (me == 0)
        count = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // the root and the count are set before anybody uses them
    //<
    // [/start]

    // [rounds]
    //> // TODO: Feed the group's share to the heap, a batch at a time (about 15 lines).
    for (uint batch = group * GROUP_SIZE; batch < n; batch += get_global_size(0)) {
        const entry mine = batch + me < n ? in[batch + me] : NOBODY;
        if (beats(mine, heap[0]))
            waiting[atomic_inc(&count)] = mine;
        barrier(CLK_LOCAL_MEM_FENCE); // the list is whole, and nobody is still reading the root
        if (me == 0) {
            for (uint i = 0; i < count; i++)
                offer(heap, k, waiting[i]);
            count = 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE); // the heap is whole again, and the list is free
    }
    //<
    // [/rounds]

    // [finish]
    //> // TODO: Write the heap out (2 lines).
    for (uint place = me; place < k; place += GROUP_SIZE)
        out[group * k + place] = heap[place];
    //<
    // [/finish]
}
