// The shape of the command graph, for counters and the timeline trace: how long its chains are and
// what is free to overlap. commands.c calls these at each step of a command's life.
#ifndef FENCELINE_STRUCTURE_H
#define FENCELINE_STRUCTURE_H

#include "strict/commands.h"

void structure_submit(struct command *command);
void structure_admit(struct command *command);
void structure_retire(const struct command *command);

// The host waits for this command at `site`, and is about to retire it.
void structure_await(const struct command *command, const struct site *site);

// How many maps have been enqueued and not yet retired.
unsigned structure_pending_maps(void);

// Counts a wait by the host, once it has retired what it waited for.
void structure_wait(const struct site *site);

// Starts afresh from the next command.
void structure_reset(void);
bool structure_includes(const struct command *command);

// Sends the timeline, if traces are wanted.
void structure_send(void);

#endif
