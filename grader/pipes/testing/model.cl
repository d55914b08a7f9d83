// The fixed part of model_test.c's programs. The test defines PACKET, and PRODUCER and CONSUMER as
// random lists of the steps below. A step's request is numbered item * MOST_STEPS + step; it asks
// for counts[request] packets, and the numbers of those packets stand in its row of `rows`.
typedef struct {
    char low;
    uint number;
    short copies[3];
} record;

// Every byte of a packet that is not padding depends on its number.
#define make_uint(n) (n)
#define make_ulong(n) ((n)*0x100000001ul)
#define make_uint3(n) ((uint3)(n, ~(n), (n)*3))
#define make_float16(n) ((float16)(n))
#define make_record(n) ((record){n, n, {n, (n) + 1, (n) + 2}})
#define number_uint(p) (p)
#define number_ulong(p) ((p) >> 32 == (uint)(p) ? (uint)(p) : 0)
#define number_uint3(p) (all((p) == make_uint3((p).x)) ? (p).x : 0)
#define number_float16(p) (all((p) == (p).s0) ? (uint)(p).s0 : 0)
#define number_record(p)                                                                           \
    ((p).low == (char)(p).number && (p).copies[2] == (short)((p).number + 2) ? (p).number : 0)
#define JOIN(a, b) a##b
#define FOR(function, type) JOIN(function, type)

#define PARAMETERS global const uint *counts, global uint *rows, global uint *granted
#define ARGUMENTS p, counts, rows, granted

uint group_size(void)
{
    return get_local_size(0) * get_local_size(1);
}

uint lane(void)
{
    return get_local_id(1) * get_local_size(0) + get_local_id(0);
}

uint request(uint step, uint of_lane)
{
    const uint group = get_group_id(1) * get_num_groups(0) + get_group_id(0);
    return (group * group_size() + of_lane) * MOST_STEPS + step;
}

void write_plain(write_only pipe PACKET p, PARAMETERS, uint step)
{
    const uint mine = request(step, lane());
    const PACKET packet = FOR(make_, PACKET)(rows[mine * ROW]);
    if (counts[mine])
        granted[mine] = write_pipe(p, &packet) == 0;
}

void read_plain(read_only pipe PACKET p, PARAMETERS, uint step)
{
    const uint mine = request(step, lane());
    PACKET packet;
    if (counts[mine] && read_pipe(p, &packet) == 0) {
        rows[mine * ROW] = FOR(number_, PACKET)(packet);
        granted[mine] = 1;
    }
}

void write_row(write_only pipe PACKET p, reserve_id_t id, global uint *row, int last, int stride)
{
    for (int i = last; i >= 0; i -= stride) {
        const PACKET packet = FOR(make_, PACKET)(row[i]);
        write_pipe(p, id, i, &packet);
    }
}

void read_row(read_only pipe PACKET p, reserve_id_t id, global uint *row, int last, int stride)
{
    for (int i = last; i >= 0; i -= stride) {
        PACKET packet;
        read_pipe(p, id, i, &packet);
        row[i] = FOR(number_, PACKET)(packet);
    }
}

#define RESERVING_STEPS(verb)                                                                      \
    void verb##_item(verb##_only pipe PACKET p, PARAMETERS, uint step)                             \
    {                                                                                              \
        const uint mine = request(step, lane());                                                   \
        if (!counts[mine])                                                                         \
            return;                                                                                \
        const reserve_id_t id = reserve_##verb##_pipe(p, counts[mine]);                            \
        if (is_valid_reserve_id(id)) {                                                             \
            verb##_row(p, id, rows + mine * ROW, counts[mine] - 1, 1);                             \
            commit_##verb##_pipe(p, id);                                                           \
            granted[mine] = 1;                                                                     \
        }                                                                                          \
    }                                                                                              \
    void verb##_group(verb##_only pipe PACKET p, PARAMETERS, uint step)                            \
    {                                                                                              \
        const uint ours = request(step, 0);                                                        \
        const reserve_id_t id = work_group_reserve_##verb##_pipe(p, counts[ours]);                 \
        if (is_valid_reserve_id(id)) {                                                             \
            verb##_row(p, id, rows + ours * ROW, counts[ours] - 1 - lane(), group_size());         \
            work_group_commit_##verb##_pipe(p, id);                                                \
            if (lane() == 0)                                                                       \
                granted[ours] = 1;                                                                 \
        }                                                                                          \
    }
RESERVING_STEPS(write)
RESERVING_STEPS(read)

kernel void produce(write_only pipe PACKET p, PARAMETERS){PRODUCER}

kernel void consume(read_only pipe PACKET p, PARAMETERS){CONSUMER}

// One work-item runs these two. numbers[0] is how many follow; it becomes how many were moved.
kernel void fill(write_only pipe PACKET p, global uint *numbers)
{
    uint moved = 0;
    for (; moved < numbers[0]; moved++) {
        const PACKET packet = FOR(make_, PACKET)(numbers[1 + moved]);
        const reserve_id_t id = reserve_write_pipe(p, 1);
        if (!is_valid_reserve_id(id))
            break;
        write_pipe(p, id, 0, &packet);
        commit_write_pipe(p, id);
    }
    numbers[0] = moved;
}

kernel void drain(read_only pipe PACKET p, global uint *numbers)
{
    uint moved = 0;
    for (; moved < numbers[0]; moved++) {
        const reserve_id_t id = reserve_read_pipe(p, 1);
        if (!is_valid_reserve_id(id))
            break;
        read_row(p, id, numbers + 1 + moved, 0, 1);
        commit_read_pipe(p, id);
    }
    numbers[0] = moved;
}
