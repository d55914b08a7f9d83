// Tells a race between two groups that tried to hand data over from one that did not, and says
// which part of the hand-off is wrong. It decides nothing: order.h does.
#ifndef FENCELINE_HAND_OFF_H
#define FENCELINE_HAND_OFF_H

#include "engine/races.h"

// Notes an atomic on global memory, and an acquire fence of global memory.
void hand_off_atomic(struct run *run, const struct item *item, const struct op *op,
                     const struct place *place, uint64_t order, enum reach reach, bool writes);
void hand_off_acquire_fence(struct run *run, const struct item *item, const struct op *op,
                            enum reach reach);

// Reports the race and gives true, if it is a failed hand-off.
bool hand_off_report(struct run *run, const struct race *race);

void hand_off_free(struct signals *signals);

#endif
