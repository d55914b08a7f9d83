// The named quantities that budgets limit, and a tally of them with the lines that spent them.
#ifndef FENCELINE_COUNTERS_H
#define FENCELINE_COUNTERS_H

#include "core/finding.h"

// Ordered: a run that has one source's counters has those of the sources before it.
enum counter_source { COUNTED_HOST, COUNTED_KERNEL, COUNTED_COST };

struct counter {
    const char *name;
    enum counter_source source;
    enum { COMBINED_SUM, COMBINED_MAX, COMBINED_MIN } combined;
    const char *meaning;
};

// A lab's app.c may count what it likes, under names with this prefix.
#define APP_COUNTER_PREFIX "app_"

// From the counters.def files; the table ends with a null name.
extern const struct counter counter_table[];

// Null for a name that is no counter's.
const struct counter *counter_find(const char *name);

// A tally is the `costs` array of a result record: one entry for the host, one for each kernel.
// `kernel` is null for the host. With `place`, the amount is booked to that line; without, to the
// entry's total.
void tally_add(json_t *tally, const char *kernel, const struct mark *place,
               const struct counter *counter, const char *name, double amount);

// Over all entries.
double tally_total(const json_t *tally, const char *name);

// The line that spent the most of a counter; null if no line is known.
struct mark *tally_spender(const json_t *tally, const char *name, const char *label);

// The same among the lines whose text holds `words`.
struct mark *tally_spender_with(const json_t *tally, const char *name, const char *words,
                                const char *label);

// The kernel that spent something on that line; null if none did.
const char *tally_kernel_at(const json_t *tally, const struct mark *place);

#endif
