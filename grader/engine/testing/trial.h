// Runs a kernel straight on the engine, for tests, and keeps the news.
// The kernel is called k, and its parameters are buffers of TRIAL_WORDS ints, which start as zeros.
#ifndef FENCELINE_TRIAL_H
#define FENCELINE_TRIAL_H

#include "base/wire.h"
#include "engine/engine.h"

enum { TRIAL_WORDS = 4096, TRIAL_BUFFERS = 3 };

struct trial {
    const char *source, *options;
    size_t items, group; // by default 64, in one group
    size_t sample_items;
    struct engine_settings settings;
    bool image;     // the first parameter is instead a row of CL_SIGNED_INT32 pixels
    bool has_svm;   // the program has shared virtual memory
    bool same_case; // as the trial before: engine_begin is not called
};

// What the last trial gave.
struct trial_result {
    enum engine_outcome outcome;
    int32_t buffers[TRIAL_BUFFERS][TRIAL_WORDS];
    json_t *news;
};

#define TRIAL(...) trial_run((struct trial){.source = __VA_ARGS__})
const struct trial_result *trial_run(struct trial trial);

// The last trial's first news that has this text under this key, or null.
const json_t *trial_news(const char *key, const char *text);

json_int_t trial_integer(const json_t *object, const char *key);
json_int_t trial_counter(const char *name);

#endif
