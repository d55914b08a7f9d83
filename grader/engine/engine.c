// Runs a launch: the check itself, any replays, and the count; then sends the news. See engine.h.
#include <stdatomic.h>
#include <stdio.h>

#include "engine/program.h"
#include "engine/races.h"
#include "engine/tally.h"
#include "engine/waiting.h"
#include "engine/waves.h"
#include "poison.h"

enum { NARROW_WAVE = 32, WIDE_WAVE = 64 };

// Corrupt values can make a right kernel loop for ever.
static const uint64_t SPOILT_STEPS = 30 * 1000 * 1000;

static struct engine_settings settings = {.wave = NARROW_WAVE};
static GHashTable *reported; // the causes found since engine_begin
static atomic_bool stopping;
static uint64_t total_steps;

void engine_begin(const struct engine_settings *given)
{
    settings = *given;
    settings.wave = given->wave == WIDE_WAVE ? WIDE_WAVE : NARROW_WAVE;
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

static void send_counters(struct engine_program *program, struct run *check, const GPtrArray *start)
{
    if (!settings.count || check->stopped) {
        tally_send(check, NULL);
        return;
    }
    struct run count = {RUN_COUNT,      .settings = &settings,
                        check->launch,  check->kernel,
                        check->program, program_optimised(program, check->launch->kernel)};
    run_open(&count, start);
    count.waves = waves_new();
    // A faulty kernel can behave otherwise once it is optimised.
    count.step_limit = check->finding ? 4 * check->steps + SPOILT_STEPS : 0;
    run_groups(&count);
    if (settings.trace)
        waves_trace(&count);
    tally_send(check, &count);
    run_close(&count);
}

enum engine_outcome engine_run(struct engine_program *program, const struct engine_launch *launch,
                               char **why)
{
    struct run check = {RUN_CHECK,
                        .settings = &settings,
                        launch,
                        &program->kernels[launch->kernel],
                        program->identity,
                        program->literal[launch->kernel]};
    if (check.code->unsupported) {
        *why = g_strdup(check.code->unsupported);
        return ENGINE_UNSUPPORTED;
    }
    stopping = false;
    run_open(&check, NULL);
    check.step_limit = settings.spoil ? SPOILT_STEPS : launch->most_steps;
    g_autoptr(GPtrArray) start = settings.count || check.code->polls ? run_snapshot(&check) : NULL;
    run_groups(&check);
    total_steps += check.steps;
    fflush(stdout);
    if (!check.unsupported)
        waiting_replay(&check, start);
    if (check.finding && is_new_cause(&check)) {
        news_send(json_incref(check.finding));
        race_trace(&check);
    }
    if (check.finding && !check.unsupported)
        clear_poison(&check);
    if (!check.unsupported)
        send_counters(program, &check, start);

    const enum engine_outcome outcome = check.unsupported ? ENGINE_UNSUPPORTED
                                        : check.gave_up   ? ENGINE_GAVE_UP
                                        : check.stopped   ? ENGINE_STOPPED
                                                          : ENGINE_RAN;
    if (check.unsupported)
        *why = g_steal_pointer(&check.unsupported);
    run_close(&check);
    return outcome;
}
