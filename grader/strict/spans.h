// A set of bytes, each with the place in the program that put it there.
//
// A set holds a bounded number of separate spans. Past that it leaves bytes out, and never takes in
// others, so a finding that rests on it is true.
#ifndef FENCELINE_SPANS_H
#define FENCELINE_SPANS_H

#include "strict/region.h"
#include "strict/report.h"

enum { MOST_SPANS = 4096 };

// All zeros is the empty set.
struct spans {
    GArray *list; // in rising order
};

// `site`, which is not null, replaces any that the bytes had.
void spans_add(struct spans *set, const struct region *bytes, const struct site *site);
void spans_remove(struct spans *set, const struct region *bytes);
void spans_clear(struct spans *set);
bool spans_are_full(const struct spans *set);

// The site of the first of `bytes` that is in the set, or null.
const struct site *spans_find(const struct spans *set, const struct region *bytes);

#endif
