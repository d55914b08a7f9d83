// Takes turns on the engine, and ends launches from outside; see bench.h.
#include "simulator/bench.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/news.h"
#include "simulator/origin.h"
#include "simulator/touches.h"

enum { MOST_PRINTED_BYTES = 16 << 20, DEFAULT_WAVE = 32 };

static struct {
    GMutex turn; // held while the engine or `origin` is in use
    struct origin *origin;
    atomic_bool stopped;
    atomic_bool running;
} bench;

#define TAKE_TURN() g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&bench.turn)

bool bench_open(void)
{
    const int printed = memfd_create("kernel output", MFD_CLOEXEC);
    if (printed < 0 || fcntl(printed, F_SETFL, O_APPEND) < 0 || dup2(printed, STDOUT_FILENO) < 0)
        return false;
    bench_begin(&(struct engine_settings){.wave = DEFAULT_WAVE});
    return true;
}

void bench_warm_up(void)
{
    TAKE_TURN();
    g_autofree char *log = NULL;
    struct engine_program *const program =
        engine_build("kernel void warm(global int *x) { x[get_global_id(0)] = 0; }", "", &log);
    if (program)
        engine_release(program);
}

void bench_begin(const struct engine_settings *settings)
{
    TAKE_TURN();
    g_clear_pointer(&bench.origin, origin_free);
    bench.origin = origin_new();
    bench.stopped = false;
    engine_begin(settings);
}

void bench_wait(void)
{
    TAKE_TURN();
}

size_t bench_count_made(const json_t *words)
{
    TAKE_TURN();
    size_t made = 0;
    for (size_t i = 0; i < json_array_size(words); i++)
        made += origin_made(bench.origin, (uint32_t)json_integer_value(json_array_get(words, i)));
    return made;
}

struct engine_program *bench_build(const char *source, const char *options, const char *folder,
                                   char **log)
{
    TAKE_TURN();
    // If the folder is out of reach, the compiler's log names any header that it misses.
    const G_GNUC_UNUSED int moved = chdir(folder);
    return engine_build(source, options, log);
}

void bench_release(struct engine_program *program)
{
    TAKE_TURN();
    engine_release(program);
}

const struct engine_kernel *bench_kernels(const struct engine_program *program, unsigned *count)
{
    TAKE_TURN();
    return engine_kernels(program, count);
}

static char *take_printed(void)
{
    fflush(stdout);
    const off_t end = lseek(STDOUT_FILENO, 0, SEEK_END);
    if (end <= 0)
        return NULL;
    const size_t size = MIN(end, MOST_PRINTED_BYTES);
    g_autofree char *text = g_malloc0(size + 1);
    const bool taken = pread(STDOUT_FILENO, text, size, 0) >= 0 && !ftruncate(STDOUT_FILENO, 0);
    return taken ? g_steal_pointer(&text) : NULL;
}

struct verdict bench_run(struct engine_program *program, struct request *request)
{
    static const enum launch_outcome outcomes[] = {[ENGINE_RAN] = LAUNCH_RAN,
                                                   [ENGINE_STOPPED] = LAUNCH_STOPPED,
                                                   [ENGINE_UNSUPPORTED] = LAUNCH_UNSUPPORTED,
                                                   [ENGINE_GAVE_UP] = LAUNCH_TOO_SLOW};
    TAKE_TURN();
    struct verdict verdict = {.outcome = LAUNCH_STOPPED};
    if (bench.stopped)
        return verdict;
    const struct engine_launch *const launch = &request->launch;
    unsigned count;
    const struct engine_kernel *const kernel = &engine_kernels(program, &count)[launch->kernel];
    if (kernel->unsupported)
        return (struct verdict){LAUNCH_UNSUPPORTED, .why = g_strdup(kernel->unsupported)};

    // Only a lab asks about origins, and its launches have no limits. What another launch leaves is
    // not made, and counts as handed if a later one gets it.
    const bool traced = !launch->sample_items && !launch->most_steps;
    if (traced)
        origin_before(bench.origin, launch, kernel->parameter_count);
    const unsigned errors = news_error_count();
    const uint64_t steps = engine_steps();
    touches_open(request);
    bench.running = true;
    const enum engine_outcome outcome = engine_run(program, launch, &verdict.why);
    bench.running = false;
    verdict.all_touches = outcome == ENGINE_RAN && !launch->sample_items;
    verdict.touches = touches_close(request, kernel->parameter_count, &verdict.all_touches);
    verdict.steps = engine_steps() - steps;
    verdict.faulty = news_error_count() != errors;
    verdict.printed = take_printed();
    verdict.outcome = outcomes[outcome];
    if (traced && outcome != ENGINE_UNSUPPORTED)
        origin_after(bench.origin, launch);
    return verdict;
}

void bench_stop(void)
{
    bench.stopped = true;
    bench_watch();
}

void bench_watch(void)
{
    if (bench.stopped && bench.running)
        engine_stop();
}
