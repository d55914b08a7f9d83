// The pictures. Traces are those of base/protocol.h, and are not trusted to be well formed: each
// function gives null if there is nothing in one to draw.
#ifndef FENCELINE_FIGURES_H
#define FENCELINE_FIGURES_H

#include "base/wire.h"
#include "figures/canvas.h"

// The lanes of a wave, joined to the sectors or banks that they touch.
struct canvas *draw_access(const json_t *trace);

// Work-items against time, with their barriers and the two accesses that clash.
struct canvas *draw_race(const json_t *trace);

// Commands by queue, each as early as what it must follow allows.
struct canvas *draw_timeline(const json_t *trace);

// A panel for each of `runs` (measurements.h), of which there is at least one.
struct canvas *draw_plot(const json_t *runs);

// Which trace is wanted. Null or 0 means any.
struct trace_choice {
    const char *kind, *kernel, *name, *op;
    unsigned line;
};

bool trace_matches(const json_t *trace, const struct trace_choice *choice);

// Of the traces that match: the access that wastes most, the longest timeline, the first race.
const json_t *trace_choose(const json_t *traces, const struct trace_choice *choice);

// The picture of any kind of trace, which may be null.
struct canvas *draw_trace(const json_t *trace);

// "reads", "writes" or "updates", for the "op" of an object.
const char *trace_verb(const json_t *access);

#endif
