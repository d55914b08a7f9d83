// Pipes under inspection. The runtime (kernels/pipes.cl) turns each pipe function into an OP_PIPE
// or, for a work-group's, an OP_GROUP_PIPE. These work the same ring as the runtime does on a
// device, and give a slot; the kernel then copies the packet by an ordinary access.
//
// pipes.c keeps the rings, pipe_reservations.c checks the life of each reservation, and
// pipe_order.c makes the order of packets as unkind as the specification allows.
#ifndef FENCELINE_ENGINE_PIPES_H
#define FENCELINE_ENGINE_PIPES_H

#include "engine/run.h"

// Sets run->pipes, if the kernel has pipe operations.
void pipes_open(struct run *run);
void pipes_free(struct pipes *pipes);

// True if the item should now let the others of its wave run.
bool pipe_step(struct run *run, struct item *item, const struct op *op);
void pipe_meeting(struct run *run, const struct op *op);

// Whether an item has let the others run since this was last asked, and so has more to do.
bool pipes_resume(struct run *run);

// Which of `count` groups, waves or lanes takes this turn.
size_t pipes_in_turn(const struct run *run, size_t turn, size_t count);

// Called when the last group has ended.
void pipes_finish(struct run *run);

// Whether an access only stores or loads the id of a work-group's reservation. Every item may keep
// that in the same local variable, as the conformance tests do. `value` is null for a load.
bool pipes_excuse_race(const struct place *place, const void *value);

// Each of these reports and gives true if a pipe is the cause: of a stuck loop, or of an unwritten
// value that the operation `read` got from `object`.
bool pipes_report_wait(struct run *run, const struct item *item, uint32_t loop);
bool pipes_report_unwritten(struct run *run, const struct object *object, const struct op *read,
                            uint32_t item);

#endif
