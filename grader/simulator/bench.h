// The one engine, shared by the control socket and every client. Any thread may call these; each
// but bench_stop and bench_watch waits until the engine is free.
#ifndef FENCELINE_BENCH_H
#define FENCELINE_BENCH_H

#include <jansson.h>

#include "simulator/request.h"

struct verdict {
    enum launch_outcome outcome;
    bool faulty; // an error was reported during the launch
    uint64_t steps;
    char *why;       // null, or for g_free
    char *printed;   // likewise
    GArray *touches; // of struct stretch, or null
    bool all_touches;
};

// Takes over standard output, to catch what kernels print, and starts the engine.
bool bench_open(void);

// Pays the compiler's one-off costs before a client needs it.
void bench_warm_up(void);

void bench_begin(const struct engine_settings *settings);
void bench_wait(void);

// How many of the JSON array's words kernels have made since bench_begin.
size_t bench_count_made(const json_t *words);

// Like engine_build, with relative #include paths starting from `folder`.
struct engine_program *bench_build(const char *source, const char *options, const char *folder,
                                   char **log);
void bench_release(struct engine_program *program);
const struct engine_kernel *bench_kernels(const struct engine_program *program, unsigned *count);
struct verdict bench_run(struct engine_program *program, struct request *request);

// Ends the running launch, and turns later ones away until bench_begin.
void bench_stop(void);

// Call it often: it ends a launch that slipped past bench_stop as it was starting.
void bench_watch(void);

#endif
