// The counts of counters.def, with the lines that spent them.
#ifndef FENCELINE_STRICT_COUNTERS_H
#define FENCELINE_STRICT_COUNTERS_H

#include "strict/report.h"

enum counter {
#define COUNTER(name, source, combine, text) COUNTER_##name,
#include "strict/counters.def"
#undef COUNTER
    COUNTER_COUNT
};

// Adds `amount`, or raises the counter to it, as counters.def says. `site` may be null.
void count(enum counter counter, uint64_t amount, const struct site *site);

// Counts from nothing again.
void counters_reset(void);

// Goes up with each reset. True if `*stamp` is not yet of this round, which it then becomes: for
// things that count once.
bool first_this_round(unsigned *stamp);

void counters_send(void);

#endif
