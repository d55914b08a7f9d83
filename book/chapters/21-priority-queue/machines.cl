enum { MACHINES = 3, JOBS = 8 };
constant int lengths[JOBS] = {5, 3, 8, 2, 7, 4, 6, 1};

// [assign]
// Gives a job to the machine with the least work, whose load is loads[0].
void assign(local int *loads, int length)
{
    const int load = loads[0] + length;
    int at = 0;
    while (2 * at + 1 < MACHINES) {
        int lighter = 2 * at + 1;
        if (lighter + 1 < MACHINES && loads[lighter + 1] < loads[lighter])
            lighter++;
        if (load <= loads[lighter])
            break;
        loads[at] = loads[lighter]; // expect: local-race
        at = lighter;
    }
    loads[at] = load;
}
// [/assign]

void start(local int *loads)
{
    if (get_local_id(0) < MACHINES)
        loads[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // the loads are zero before any job is added
}

void show(local const int *loads)
{
    barrier(CLK_LOCAL_MEM_FENCE); // every job is added before the loads are read
    if (get_local_id(0) == 0)
        printf("loads: %d %d %d\n", loads[0], loads[1], loads[2]);
}

// [everybody]
kernel void everybody(void)
{
    local int loads[MACHINES];
    start(loads); // zeros, then a barrier
    assign(loads, lengths[get_local_id(0)]);
    show(loads); // a barrier, then printf
}
// [/everybody]

kernel void locked(void)
{
    local int loads[MACHINES], lock;
    if (get_local_id(0) == 0)
        lock = 0;
    start(loads);
    // [locked]
    while (atomic_cmpxchg(&lock, 0, 1) != 0) // expect: item-wait
        continue;
    mem_fence(CLK_LOCAL_MEM_FENCE);
    assign(loads, lengths[get_local_id(0)]);
    mem_fence(CLK_LOCAL_MEM_FENCE);
    atomic_xchg(&lock, 0);
    // [/locked]
    show(loads);
}

// [owner]
kernel void owner(void)
{
    local int loads[MACHINES], inbox[JOBS];
    start(loads);
    inbox[get_local_id(0)] = lengths[get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE); // the inbox is full before the owner opens it
    if (get_local_id(0) == 0)
        for (int job = 0; job < JOBS; job++)
            assign(loads, inbox[job]);
    show(loads);
}
// [/owner]
