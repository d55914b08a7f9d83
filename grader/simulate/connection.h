// This process's line to the simulator. Any thread may use it; calls take turns.
#ifndef FENCELINE_CONNECTION_H
#define FENCELINE_CONNECTION_H

#include "simulator/door.h"

// Sends a floating `request` with the cargo `out`, which may be null, and waits for a reply of the
// given type and its cargo. Null if the simulator is out of reach; the grader is then told.
GVariant *connection_call(GVariant *request, const struct cargo *out, const char *reply_type,
                          struct cargo *back);

// Whether a call has failed. Every later one will.
bool connection_lost(void);

#endif
