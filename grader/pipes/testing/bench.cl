// The kernels of bench.c: each pair moves a buffer of numbers through a pipe into another.
#define BLOCK 4 // packets in a work-item's reservation

kernel void write_single(write_only pipe uint p, global const uint *in)
{
    write_pipe(p, &in[get_global_id(0)]);
}

kernel void read_single(read_only pipe uint p, global uint *out)
{
    read_pipe(p, &out[get_global_id(0)]);
}

#define RESERVING(verb, access)                                                                    \
    kernel void verb##_item(access pipe uint p, global uint *numbers)                              \
    {                                                                                              \
        const reserve_id_t id = reserve_##verb##_pipe(p, BLOCK);                                   \
        if (is_valid_reserve_id(id)) {                                                             \
            for (uint i = 0; i < BLOCK; i++)                                                       \
                MOVE(p, id, i, &numbers[get_global_id(0) * BLOCK + i]);                            \
            commit_##verb##_pipe(p, id);                                                           \
        }                                                                                          \
    }                                                                                              \
    kernel void verb##_group(access pipe uint p, global uint *numbers)                             \
    {                                                                                              \
        const reserve_id_t id = work_group_reserve_##verb##_pipe(p, get_local_size(0));            \
        if (is_valid_reserve_id(id)) {                                                             \
            MOVE(p, id, get_local_id(0), &numbers[get_global_id(0)]);                              \
            work_group_commit_##verb##_pipe(p, id);                                                \
        }                                                                                          \
    }

#define MOVE(p, id, index, pointer) write_pipe(p, id, index, pointer)
RESERVING(write, write_only)
#undef MOVE
#define MOVE(p, id, index, pointer) read_pipe(p, id, index, pointer)
RESERVING(read, read_only)
