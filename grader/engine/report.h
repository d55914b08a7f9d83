// Words and marks for the engine's findings. A launch reports its first cause and nothing else.
#ifndef FENCELINE_ENGINE_REPORT_H
#define FENCELINE_ENGINE_REPORT_H

#include "engine/run.h"

// A few words, by value, to pass straight to a format:  name_item(run, number).text
struct phrase {
    char text[160];
};

struct phrase name_item(const struct run *run, uint32_t item);         // "work-item (3, 1)"
struct phrase name_group(const struct run *run, uint32_t item);        // "work-group 2"
struct phrase name_place(const struct object *object, int64_t offset); // "tile[3]"
const char *name_space(const struct object *object);

static inline unsigned line_of(const struct run *run, const struct op *op)
{
    return run->code->lines[op->site];
}

static inline bool report_wanted(const struct run *run)
{
    return run->checking && !run->finding;
}

// Makes a finding the launch's own, in place of any before it, and gives it to be completed.
#define REPORT(run, ...) report_hold(run, news_finding(__VA_ARGS__))
json_t *report_hold(struct run *run, json_t *finding);

#define MARK(run, op, ...)                                                                         \
    news_mark((run)->finding, news_kernel_mark((run)->program, line_of(run, op), __VA_ARGS__))

// Says so if two parameters share the object.
void report_alias(const struct run *run, const struct object *object);

#endif
