// What commands.c needs of order.c; the rest of order.c is declared in commands.h.
#ifndef FENCELINE_ORDER_H
#define FENCELINE_ORDER_H

#include "strict/commands.h"

// Gives a command, which has its id, the join of its predecessors' clocks. Entries that speak only
// of commands before `oldest_pending` are left out.
void order_set_clock(struct command *command, uint64_t oldest_pending);

#endif
