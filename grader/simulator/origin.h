// Remembers where 32-bit words first appeared: in what the host handed to a launch, or in what a
// launch left behind. It answers the `origin` request of base/protocol.h.
#ifndef FENCELINE_ORIGIN_H
#define FENCELINE_ORIGIN_H

#include "engine/engine.h"

// Beyond this many distinct words nothing is remembered, so no further word counts as made.
enum { MOST_ORIGIN_WORDS = 1 << 22 };

struct origin;

struct origin *origin_new(void);
void origin_free(struct origin *origin);

// Call these before and after a launch of a kernel that has `argument_count` parameters.
void origin_before(struct origin *origin, const struct engine_launch *launch,
                   unsigned argument_count);
void origin_after(struct origin *origin, const struct engine_launch *launch);

bool origin_made(const struct origin *origin, uint32_t word);

#endif
