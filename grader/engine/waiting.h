// Finds loops that never end, and loops that end only when another work-item acts.
//
// A loop is stuck when all that its branches depend on (flow.c) stays the same turn after turn.
// That catches a wait for something that has not run yet. A wait for something that happens to have
// run already ends at once, so the launch is replayed with the location put back to the value that
// it had before. A retry loop then still ends, and a wait sticks.
#ifndef FENCELINE_WAITING_H
#define FENCELINE_WAITING_H

#include "engine/run.h"

// Takes in the result of an operation that steers.
static inline void waiting_steer(struct item *item, const struct op *op)
{
    item->steering += integer_mix(item->words[op->result] ^ (uint64_t)op->result << 40);
    for (size_t i = 1; op->shape.lanes > 1 && i < shape_words(op->shape); i++)
        item->steering +=
            integer_mix(item->words[op->result + i] ^ (uint64_t)(op->result + i) << 40);
}

// Called before an atomic or volatile read that steers, and before any write if there are such.
void waiting_poll(struct run *run, struct item *item, const struct op *op,
                  const struct place *place);
void waiting_write(struct run *run, const struct item *item, const struct op *op,
                   const struct place *place, uint64_t value);

// Called as an item goes round a loop again, by the branch `from`.
void waiting_turn(struct run *run, struct item *item, const struct op *from, uint32_t loop);

// Stops a run that is out of time. `item` may be null.
void waiting_overdue(struct run *run, const struct item *item, const struct op *at);

// Replays a finished check from `start` as often as it needs, and reports any wait.
void waiting_replay(struct run *check, const GPtrArray *start);

// Whether a replay has run the group that it was for.
bool waiting_replayed(const struct run *run);

void waiting_free(struct waiting *waiting);

#endif
