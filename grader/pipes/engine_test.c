// What the engine does with pipes that no finding shows: counters, seeds and spoiling.
#include <string.h>
#include <sys/socket.h>

#include "base/news.h"
#include "base/suite.h"
#include "engine/engine.h"
#include "pipes/ring.h"
#include "pipes/source.h"

enum { ITEMS = 16, GROUP = 8, SLOTS = 64, CAPACITY = 60, SENT = 2 * ITEMS + 6 };
enum { PRODUCE, CONSUME };

static const char source[] =
    "kernel void produce(write_only pipe int p, global int *out) {\n"
    "    const int id = get_global_id(0);\n"
    "    reserve_id_t r = work_group_reserve_write_pipe(p, get_local_size(0));\n"
    "    write_pipe(p, r, get_local_id(0), &id);\n"
    "    work_group_commit_write_pipe(p, r);\n"
    "    write_pipe(p, &id);\n"
    "    if (id < 5 && is_valid_reserve_id(r = reserve_write_pipe(p, id < 3 ? 2 : 100))) {\n"
    "        write_pipe(p, r, 0, &id);\n"
    "        write_pipe(p, r, 1, &id);\n"
    "        commit_write_pipe(p, r);\n"
    "    }\n"
    "}\n"
    "kernel void consume(read_only pipe int p, global int *out) {\n"
    "    for (int i = 0; get_global_id(0) == 0 && read_pipe(p, &out[i]) == 0; i++);\n"
    "}\n";

struct outcome {
    cl_int packets[SLOTS];
    json_t *counters[2]; // by kernel
};

static json_t *launch(struct engine_program *program, unsigned kernel,
                      const struct engine_memory memories[2])
{
    static int sockets[2];
    if (!sockets[0] && socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) == 0)
        news_use(sockets[0]);
    const struct engine_argument arguments[] = {{ARGUMENT_MEMORY, .memory = 0},
                                                {ARGUMENT_MEMORY, .memory = 1}};
    const struct engine_launch whole = {kernel,        1,         {0},      {ITEMS, 1, 1},
                                        {GROUP, 1, 1}, arguments, memories, .memory_count = 2};
    g_autofree char *why = NULL;
    CU_ASSERT_EQUAL_FATAL(engine_run(program, &whole, &why), ENGINE_RAN);
    g_autoptr(GString) pending = g_string_new(NULL);
    g_autoptr(json_t) news = NULL;
    while (!(news = wire_take(pending)) && wire_fill(sockets[1], pending))
        continue;
    CU_ASSERT_STRING_EQUAL_FATAL(json_string_value(json_object_get(news, "type")), "counters");
    return json_incref(json_object_get(news, "values"));
}

static struct outcome run(struct engine_settings settings)
{
    static struct engine_program *program;
    g_autofree char *text = source_with_pipes(source), *log = NULL;
    if (!program)
        program = engine_build(text, "-cl-std=CL3.0 -D__FENCELINE_PIPES__", &log);
    CU_ASSERT_PTR_NOT_NULL_FATAL(program);
    struct outcome outcome = {0};
    unsigned char pipe[FENCELINE_RING_HEADER_BYTES + sizeof outcome.packets] = {0};
    const struct fenceline_ring header = {
        .packet_bytes = sizeof(cl_int), .max_packets = CAPACITY, .slot_mask = SLOTS - 1};
    memcpy(pipe, &header, sizeof header);
    const struct engine_memory memories[] = {
        {pipe, sizeof pipe, .flags = CL_MEM_READ_WRITE},
        {(unsigned char *)outcome.packets, sizeof outcome.packets, .flags = CL_MEM_READ_WRITE}};
    engine_begin(&settings);
    outcome.counters[PRODUCE] = launch(program, PRODUCE, memories);
    outcome.counters[CONSUME] = launch(program, CONSUME, memories);
    return outcome;
}

static void counters_count_packets_and_not_the_ring(void)
{
    const struct outcome outcome = run((struct engine_settings){.count = true});
    const struct {
        unsigned kernel;
        const char *name;
        json_int_t amount;
    } expected[] = {
        {PRODUCE, "pipe_packets_written", SENT},
        {PRODUCE, "pipe_plain_written", ITEMS},
        {PRODUCE, "pipe_group_written", ITEMS},
        {PRODUCE, "pipe_item_written", 6},
        {PRODUCE, "pipe_group_reservations", 2},
        {PRODUCE, "pipe_item_reservations", 3},
        {PRODUCE, "pipe_failed_writes", 2},
        {PRODUCE, "pipe_writing_groups", 2},
        {PRODUCE, "pipe_capacity", CAPACITY},
        {PRODUCE, "pipe_capacity_bytes", 4 * CAPACITY},
        {PRODUCE, "barriers", 0},
        {PRODUCE, "global_atomics", 0},
        {PRODUCE, "global_sectors", 0},
        {CONSUME, "pipe_packets_read", SENT},
        {CONSUME, "pipe_plain_read", SENT},
        {CONSUME, "pipe_failed_reads", 1},
        {CONSUME, "pipe_reading_groups", 1},
        {CONSUME, "global_loads", 0},
        {CONSUME, "global_stores", SENT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        const json_t *const amount =
            json_object_get(outcome.counters[expected[i].kernel], expected[i].name);
        CU_assertImplementation(amount && json_integer_value(amount) == expected[i].amount,
                                __LINE__, expected[i].name, __FILE__, "", CU_FALSE);
    }
}

static void the_seed_fixes_the_order(void)
{
    const struct outcome first = run((struct engine_settings){.seed = 1});
    const struct outcome again = run((struct engine_settings){.seed = 1});
    const struct outcome other = run((struct engine_settings){.seed = 2});
    CU_ASSERT_EQUAL(memcmp(first.packets, again.packets, sizeof first.packets), 0);
    CU_ASSERT_NOT_EQUAL(memcmp(first.packets, other.packets, sizeof first.packets), 0);
}

static void spoiling_corrupts_every_packet(void)
{
    const struct outcome sound = run((struct engine_settings){0});
    const struct outcome spoilt = run((struct engine_settings){.spoil = SPOIL_PIPE});
    for (size_t i = 0; i < SENT; i++)
        CU_ASSERT_NOT_EQUAL(sound.packets[i], spoilt.packets[i]);
}

TEST_SUITE("pipes: engine", TEST(counters_count_packets_and_not_the_ring),
           TEST(the_seed_fixes_the_order), TEST(spoiling_corrupts_every_packet))
