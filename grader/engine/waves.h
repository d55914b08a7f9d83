// The cost model. Neighbouring items are the lanes of a wave, and go through an operation together
// if they reach it on the same turn of every loop around it. A wave's accesses to global memory
// cost the 32-byte sectors that they touch; those to local memory cost as many passes as the
// busiest of 32 banks has different words.
#ifndef FENCELINE_WAVES_H
#define FENCELINE_WAVES_H

#include "engine/run.h"

struct waves *waves_new(void);
void waves_free(struct waves *waves);

void waves_access(struct run *run, const struct item *item, const struct op *op,
                  const struct place *place, bool write, size_t piece);

// The item runs the block that ends with `last`.
void waves_block(struct run *run, const struct item *item, const struct op *last,
                 uint32_t instructions);

// Counts what has been gathered. Call it before the items of another wave run.
void waves_flush(struct run *run);

// Sends the costliest wave of each access.
void waves_trace(const struct run *run);

#endif
