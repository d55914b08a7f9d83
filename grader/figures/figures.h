// The pictures. Traces are those of base/protocol.h, and are not trusted to be well formed: each
// function gives null if there is nothing in one to draw.
#ifndef FENCELINE_FIGURES_H
#define FENCELINE_FIGURES_H

#include "core/result.h"
#include "core/traces.h"
#include "figures/canvas.h"

// The lanes of a wave, joined to the sectors or banks that they touch.
struct canvas *draw_access(const json_t *trace);

// Work-items against time, with their barriers and the two accesses that clash.
struct canvas *draw_race(const json_t *trace);

// Commands by queue, each as early as what it must follow allows.
struct canvas *draw_timeline(const json_t *trace);

// A panel for each of `runs` (measurements.h), of which there is at least one.
struct canvas *draw_plot(const json_t *runs);

// The picture of any kind of trace, which may be null.
struct canvas *draw_trace(const json_t *trace);

// The learner's time over the baseline's, with its interval and its limit.
struct canvas *draw_timing(const struct timing *timing);

#endif
