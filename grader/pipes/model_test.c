// Seeded random producers and consumers against a serial model, on all that the specification
// fixes. One side of each round is a single work-item, which shows or sets the pipe's true order.
// It passes on native pipes too. PIPES_PROGRAMS sets the number of programs.
#include <stdlib.h>
#include <string.h>

#include "base/suite.h"
#include "opencl_setup.h"
#include "pipes/testing/rig.h"

enum {
    MOST_STEPS = 4,
    ROW = 24,
    MOST_GROUPS_ACROSS = 4,
    MOST_REQUESTS = MOST_GROUPS_ACROSS * MOST_GROUPS_ACROSS * 5 * 3 * MOST_STEPS,
    MOST_CAPACITY = 3000,
    ROUNDS = 40,
    DEFAULT_PROGRAMS = 2,
};

enum step_kind { PLAIN, ITEM, GROUP, STEP_KINDS };

struct script {
    unsigned steps;
    enum step_kind kinds[MOST_STEPS];
    unsigned barriers_before[MOST_STEPS];
};

struct launch {
    const struct script *script;
    unsigned group_size, requests;
    cl_uint counts[MOST_REQUESTS], granted[MOST_REQUESTS], rows[MOST_REQUESTS][ROW];
};

struct trial {
    GRand *random;
    struct script producer, consumer;
    size_t local[2];
    cl_kernel produce, consume, fill, drain;
    cl_mem pipe;
    unsigned capacity, next_number;
    cl_uint model[MOST_CAPACITY]; // the pipe's contents, oldest first
    unsigned held;
};

static unsigned pick(const struct trial *trial, unsigned least, unsigned most)
{
    return g_rand_int_range(trial->random, least, most + 1);
}

static void write_script(const struct trial *trial, struct script *script, const char *verb,
                         GString *text)
{
    const char *const names[] = {"plain", "item", "group"};
    script->steps = pick(trial, 2, MOST_STEPS);
    const unsigned first_kind = pick(trial, PLAIN, GROUP);
    for (unsigned step = 0, barriers = 0; step < script->steps; step++) {
        if (step > 0 && pick(trial, 0, 1)) {
            g_string_append(text, " barrier(CLK_GLOBAL_MEM_FENCE);");
            barriers++;
        }
        script->barriers_before[step] = barriers;
        script->kinds[step] = (first_kind + pick(trial, 0, step)) % STEP_KINDS;
        g_string_append_printf(text, " %s_%s(ARGUMENTS, %u);", verb, names[script->kinds[step]],
                               step);
    }
}

static void build_trial(struct trial *trial, const char *packet)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "#define PACKET %s\n#define MOST_STEPS %d\n#define ROW %d\n", packet,
                    MOST_STEPS, ROW);
    write_script(trial, &trial->producer, "write", g_string_append(text, "#define PRODUCER"));
    write_script(trial, &trial->consumer, "read", g_string_append(text, "\n#define CONSUMER"));
    g_autofree char *fixed = read_source("grader/pipes/testing/model.cl");
    g_string_append_printf(text, "\n%s", fixed);
    cl_program program = rig_program(text->str);
    trial->produce = rig_kernel(program, "produce");
    trial->consume = rig_kernel(program, "consume");
    trial->fill = rig_kernel(program, "fill");
    trial->drain = rig_kernel(program, "drain");
    MUST(clReleaseProgram(program));
}

// Runs `fill` or `drain` on up to `count` numbers. Returns how many it moved.
static unsigned run_serial(const struct trial *trial, cl_kernel kernel, cl_uint *numbers,
                           unsigned count)
{
    cl_uint words[MOST_CAPACITY + 2] = {count};
    memcpy(words + 1, numbers, count * sizeof *numbers);
    cl_mem buffer = example_buffer(rig(), 0, sizeof words, words);
    RIG_LAUNCH(kernel, 1, 1, trial->pipe, buffer);
    rig_read(buffer, sizeof words, words);
    MUST(clReleaseMemObject(buffer));
    memcpy(numbers, words + 1, count * sizeof *numbers);
    return words[0];
}

static void choose_requests(struct trial *trial, struct launch *launch)
{
    const unsigned most = pick(trial, 1, ROW), density = pick(trial, 1, 4);
    for (unsigned request = 0; request < launch->requests; request++) {
        const unsigned step = request % MOST_STEPS, item = request / MOST_STEPS;
        if (step >= launch->script->steps)
            continue;
        const enum step_kind kind = launch->script->kinds[step];
        const bool asks = kind == GROUP ? item % launch->group_size == 0 : !pick(trial, 0, density);
        launch->counts[request] = !asks ? 0 : kind == PLAIN ? 1 : pick(trial, 1, most);
        for (unsigned i = 0; i < launch->counts[request]; i++)
            launch->rows[request][i] = ++trial->next_number;
    }
}

// On Intel's runtime a failed plain call shuts the pipe's other end for good, so on native pipes
// only reservations are left to fail.
static void spare_native_pipes(struct launch *launch, unsigned room)
{
    unsigned asked = 0;
    for (unsigned request = 0; request < launch->requests; request++)
        asked += launch->counts[request];
    for (unsigned request = 0; asked > room && request < launch->requests; request++)
        if (launch->script->kinds[request % MOST_STEPS] == PLAIN)
            launch->counts[request] = 0;
}

static struct launch *run_parallel(struct trial *trial, cl_kernel kernel,
                                   const struct script *script, unsigned room)
{
    const size_t global[] = {trial->local[0] * pick(trial, 1, MOST_GROUPS_ACROSS),
                             trial->local[1] * pick(trial, 1, MOST_GROUPS_ACROSS)};
    struct launch *const launch = g_new0(struct launch, 1);
    launch->script = script;
    launch->group_size = trial->local[0] * trial->local[1];
    launch->requests = global[0] * global[1] * MOST_STEPS;
    choose_requests(trial, launch);
    if (rig_has_native_pipes())
        spare_native_pipes(launch, room);
    cl_mem counts = example_buffer(rig(), 0, sizeof launch->counts, launch->counts);
    cl_mem rows = example_buffer(rig(), 0, sizeof launch->rows, launch->rows);
    cl_mem granted = example_buffer(rig(), 0, sizeof launch->granted, launch->granted);
    rig_launch(kernel, 2, global, trial->local, (cl_mem[]){trial->pipe, counts, rows, granted, 0});
    rig_read(rows, sizeof launch->rows, launch->rows);
    rig_read(granted, sizeof launch->granted, launch->granted);
    MUST(clReleaseMemObject(counts) | clReleaseMemObject(rows) | clReleaseMemObject(granted));
    return launch;
}

// Whether the specification puts request `a` before request `b`.
static bool must_precede(const struct launch *launch, unsigned a, unsigned b)
{
    const struct script *const script = launch->script;
    const unsigned step_a = a % MOST_STEPS, step_b = b % MOST_STEPS;
    const unsigned item_a = a / MOST_STEPS, item_b = b / MOST_STEPS;
    if (step_a >= step_b || item_a / launch->group_size != item_b / launch->group_size)
        return false;
    if (script->barriers_before[step_a] < script->barriers_before[step_b])
        return true;
    const bool group_a = script->kinds[step_a] == GROUP, group_b = script->kinds[step_b] == GROUP;
    return group_a == group_b && (group_a || item_a == item_b);
}

// Checks that the granted requests tile the start of `order`, each in one piece and all in a legal
// order, and that none was refused if `room` was enough for all. Returns the packets moved.
static unsigned check_launch(const struct launch *launch, const cl_uint *order, unsigned length,
                             unsigned room)
{
    unsigned places[MOST_REQUESTS], asked = 0, moved = 0, end = 0;
    bool taken[MOST_CAPACITY] = {false};
    for (unsigned request = 0; request < launch->requests; request++) {
        const unsigned count = launch->counts[request];
        asked += count;
        if (!launch->granted[request])
            continue;
        unsigned place = 0;
        while (place < length && order[place] != launch->rows[request][0])
            place++;
        CU_ASSERT_FATAL(place + count <= length);
        for (unsigned i = 0; i < count; i++) {
            CU_ASSERT_FATAL(order[place + i] == launch->rows[request][i] && !taken[place + i]);
            taken[place + i] = true;
        }
        places[request] = place;
        moved += count;
        end = MAX(end, place + count);
    }
    CU_ASSERT(moved == end && moved <= room && moved + ROW > MIN(asked, room));
    CU_ASSERT(moved == asked || asked > room);
    for (unsigned a = 0; a < launch->requests; a++)
        for (unsigned b = 0; launch->granted[a] && b < launch->requests; b++)
            if (launch->granted[b] && must_precede(launch, a, b))
                CU_ASSERT_FATAL(places[a] < places[b]);
    return moved;
}

static void produce_then_drain(struct trial *trial)
{
    g_autofree struct launch *launch =
        run_parallel(trial, trial->produce, &trial->producer, trial->capacity - trial->held);
    cl_uint order[MOST_CAPACITY + 1] = {0};
    const unsigned length = run_serial(trial, trial->drain, order, trial->capacity + 1);
    CU_ASSERT_FATAL(length >= trial->held && length <= trial->capacity);
    CU_ASSERT_EQUAL(memcmp(order, trial->model, trial->held * sizeof *order), 0);
    const unsigned added = length - trial->held;
    CU_ASSERT_EQUAL(check_launch(launch, order + trial->held, added, trial->capacity - trial->held),
                    added);
    trial->held = 0;
}

static void fill_then_consume(struct trial *trial)
{
    cl_uint numbers[MOST_CAPACITY];
    const unsigned offered = pick(trial, 0, trial->capacity);
    for (unsigned i = 0; i < offered; i++)
        numbers[i] = ++trial->next_number;
    const unsigned added = run_serial(trial, trial->fill, numbers, offered);
    CU_ASSERT_EQUAL_FATAL(added, MIN(offered, trial->capacity - trial->held));
    memcpy(trial->model + trial->held, numbers, added * sizeof *numbers);
    trial->held += added;
    g_autofree struct launch *launch =
        run_parallel(trial, trial->consume, &trial->consumer, trial->held);
    const unsigned removed = check_launch(launch, trial->model, trial->held, trial->held);
    trial->held -= removed;
    memmove(trial->model, trial->model + removed, trial->held * sizeof *numbers);
}

static void run_trial(unsigned seed)
{
    const struct {
        const char *name;
        size_t bytes;
    } packets[] = {{"record", 16}, {"uint3", 16}, {"uint", 4}, {"float16", 64}, {"ulong", 8}};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    struct trial trial = {.random = random};
    trial.local[0] = pick(&trial, 2, 5);
    trial.local[1] = pick(&trial, 1, 3);
    build_trial(&trial, packets[seed % G_N_ELEMENTS(packets)].name);
    // Intel's runtime writes past its own allocation when its ring wraps; wider slots leave room.
    const size_t slot = packets[seed % G_N_ELEMENTS(packets)].bytes * (1 + rig_has_native_pipes());
    for (unsigned largest = MOST_CAPACITY; largest > 0; largest /= 12) {
        trial.capacity = pick(&trial, 1 + largest / 2, largest);
        trial.pipe = rig_pipe(slot, trial.capacity);
        trial.held = 0;
        for (unsigned round = 0; round < ROUNDS; round++)
            (pick(&trial, 0, 1) ? produce_then_drain : fill_then_consume)(&trial);
        MUST(clReleaseMemObject(trial.pipe));
    }
    MUST(clReleaseKernel(trial.produce) | clReleaseKernel(trial.consume) |
         clReleaseKernel(trial.fill) | clReleaseKernel(trial.drain));
}

static void random_programs_agree_with_the_model(void)
{
    const char *const wanted = g_getenv("PIPES_PROGRAMS");
    for (int seed = 0; seed < (wanted ? atoi(wanted) : DEFAULT_PROGRAMS); seed++)
        run_trial(seed);
    example_close(rig());
}

TEST_SUITE("pipes: model", TEST(random_programs_agree_with_the_model))
