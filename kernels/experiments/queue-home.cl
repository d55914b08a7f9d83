// Each work-group deals its jobs to MACHINES machines, always to the one with the least load. The
// loads are a heap, in local memory if IN_LOCAL is 1 and otherwise in the output buffer.
#if IN_LOCAL
#define HOME local
#define FENCE CLK_LOCAL_MEM_FENCE
#else
#define HOME global
#define FENCE CLK_GLOBAL_MEM_FENCE
#endif

void add_to_least(HOME uint *heap, uint length)
{
    const uint sinking = heap[0] + length;
    uint parent = 0;
    for (uint left = 1; left + 1 < MACHINES; left = 2 * parent + 1) {
        const uint least = left + (heap[left + 1] < heap[left]);
        if (sinking <= heap[least])
            break;
        heap[parent] = heap[least];
        parent = least;
    }
    heap[parent] = sinking;
}

kernel void deal(global const uint *lengths, global uint *loads)
{
    const uint item = get_local_id(0), length = lengths[get_global_id(0)];
    global uint *const result = loads + get_group_id(0) * MACHINES;
    local uint inbox[GROUP], nearby[MACHINES];
#if IN_LOCAL
    local uint *const heap = nearby;
#else
    global uint *const heap = result;
#endif
    if (item < MACHINES)
        heap[item] = 0;
    inbox[item] = length;
    barrier(CLK_LOCAL_MEM_FENCE | FENCE); // the inbox and the heap are ready
#if OWNED
    if (item == 0)
        for (uint job = 0; job < GROUP; job++)
            add_to_least(heap, inbox[job]);
    barrier(FENCE); // the heap is final
#else
    for (uint turn = 0; turn < GROUP; turn++) {
        if (item == turn)
            add_to_least(heap, length);
        barrier(FENCE); // the heap is whole for the next turn
    }
#endif
    if (IN_LOCAL && item < MACHINES)
        result[item] = heap[item];
}
