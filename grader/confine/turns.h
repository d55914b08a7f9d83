// Lets graders that share a machine time their runs undisturbed. Each holds a lock on the file
// that TIMING_LOCK_VARIABLE names: shared while it works, and alone while it times. Without the
// variable these do nothing. Every child must be idle or stopped when a turn is taken, since it may
// be long in coming.
#ifndef FENCELINE_TURNS_H
#define FENCELINE_TURNS_H

#include "core/error.h"

#define TIMING_LOCK_VARIABLE "FENCELINE_TIMING_LOCK"

enum turn { TURN_SHARED, TURN_ALONE };

// Ends the present turn, if any, and waits for the next.
bool turn_take(enum turn turn, GError **error);
void turn_end(void);

#endif
