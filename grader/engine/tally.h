// Sends a launch's counters, with the lines that spent most of each.
#ifndef FENCELINE_ENGINE_TALLY_H
#define FENCELINE_ENGINE_TALLY_H

#include "engine/run.h"

// `count` is the run on the optimised build, or null: the COST counters are then left out.
void tally_send(struct run *check, const struct run *count);

#endif
