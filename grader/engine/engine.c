// Runs a launch: the check itself, any replays, and the count; then sends the news. See engine.h.
#include <stdatomic.h>
#include <stdio.h>

#include "engine/pipes.h"
#include "engine/program.h"
#include "engine/races.h"
#include "engine/tally.h"
#include "engine/waiting.h"
#include "engine/waves.h"
#include "poison.h"

enum { NARROW_WAVE = 32, WIDE_WAVE = 64 };

// Corrupt values can make a right kernel loop for ever.
static const uint64_t SPOILT_STEPS = 30 * 1000 * 1000;

static struct engine_settings current = {.wave = NARROW_WAVE};
static GHashTable *reported; // the causes found since engine_begin
static atomic_bool stopping;
static uint64_t total_steps;

void engine_begin(const struct engine_settings *settings)
{
    current = *settings;
    current.wave = settings->wave == WIDE_WAVE ? WIDE_WAVE : NARROW_WAVE;
    g_clear_pointer(&reported, g_hash_table_unref);
}

uint64_t engine_steps(void)
{
    return total_steps;
}

void engine_stop(void)
{
    stopping = true;
}

bool engine_stopping(void)
{
    return atomic_load_explicit(&stopping, memory_order_relaxed);
}

// The same code in the same kernel is the same cause, and so is the same code on the same line.
static bool is_new_cause(const struct run *run)
{
    const char *const code = json_string_value(json_object_get(run->finding, "code"));
    const json_t *const mark = json_array_get(json_object_get(run->finding, "marks"), 0);
    const json_int_t line = json_integer_value(json_object_get(mark, "line"));
    if (!reported)
        reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const bool in_kernel = g_hash_table_add(
        reported, g_strdup_printf("%s %s %s", run->program, code, run->kernel->name));
    const bool on_line =
        g_hash_table_add(reported, g_strdup_printf("%s %s %lld", run->program, code, line));
    return in_kernel && on_line;
}

// What a faulty launch left unwritten must not be blamed on the next.
static void clear_poison(const struct run *run)
{
    const uint32_t poison = POISON_WORD;
    for (const struct object *at = run->objects; at < run->objects + run->object_count; at++)
        for (size_t i = 0; at->memory && !at->never_written && i + sizeof poison <= at->size;
             i += sizeof poison)
            if (memcmp(at->bytes + i, &poison, sizeof poison) == 0)
                memset(at->bytes + i, 0, sizeof poison);
}

// False if the run did not reach the end.
static bool count_on(const struct code *code, struct run *check, const GPtrArray *start)
{
    struct run count = run_like(check, RUN_COUNT);
    count.code = code;
    run_open(&count, start);
    count.waves = waves_new();
    run_groups(&count);
    const bool whole = !count.stopped;
    if (whole && current.trace)
        waves_trace(&count);
    if (whole)
        tally_send(check, &count);
    run_close(&count);
    return whole;
}

// A kernel that leans on undefined behaviour can go astray once it is optimised.
static void send_counters(struct engine_program *program, struct run *check, const GPtrArray *start)
{
    if (current.count && !check->stopped &&
        (count_on(program_optimised(program, check->launch->kernel), check, start) ||
         count_on(check->code, check, start)))
        return;
    tally_send(check, NULL);
}

enum engine_outcome engine_run(struct engine_program *program, const struct engine_launch *launch,
                               char **why)
{
    struct run check = {
        .purpose = RUN_CHECK,
        .settings = &current,
        .launch = launch,
        .kernel = &program->kernels[launch->kernel],
        .program = program->identity,
        .code = program->literal[launch->kernel],
        .step_limit = current.spoil ? SPOILT_STEPS : launch->most_steps,
    };
    if (check.code->unsupported) {
        *why = g_strdup(check.code->unsupported);
        return ENGINE_UNSUPPORTED;
    }
    stopping = false;
    run_open(&check, NULL);
    g_autoptr(GPtrArray) start = current.count || check.code->polls ? run_snapshot(&check) : NULL;
    run_groups(&check);
    total_steps += check.steps;
    pipes_finish(&check);
    fflush(stdout);
    if (!check.unsupported) {
        waiting_replay(&check, start);
        send_counters(program, &check, start);
        if (engine_stopping())
            waiting_overdue(&check, NULL, check.code->ops);
        if (check.finding)
            clear_poison(&check);
    }
    if (check.finding && is_new_cause(&check)) {
        news_send(json_incref(check.finding));
        race_trace(&check);
    }
    const enum engine_outcome outcome = check.unsupported ? ENGINE_UNSUPPORTED
                                        : check.gave_up   ? ENGINE_GAVE_UP
                                        : check.stopped   ? ENGINE_STOPPED
                                                          : ENGINE_RAN;
    if (check.unsupported)
        *why = g_steal_pointer(&check.unsupported);
    run_close(&check);
    return outcome;
}
