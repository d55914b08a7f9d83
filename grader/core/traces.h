// The traces of base/protocol.h that a result keeps, and the choice of one to draw.
#ifndef FENCELINE_TRACES_H
#define FENCELINE_TRACES_H

#include "base/wire.h"

// Null or 0 means any.
struct trace_choice {
    const char *kind, *kernel, *name, *op, *file, *space;
    unsigned line;
};

// Takes `trace`. Every launch and every case sends traces, so only the most telling is kept for
// each access in the source, and only the longest timeline.
void traces_keep(json_t *traces, json_t *trace);

// Of the traces that match: the access that wastes most, the timeline, or the first race. Or null.
const json_t *traces_choose(const json_t *traces, const struct trace_choice *choice);

// The sectors or passes that an access spends beyond the least.
double trace_waste(const json_t *access);

// "reads", "writes" or "updates", for the "op" of an object.
const char *trace_verb(const json_t *access);

#endif
