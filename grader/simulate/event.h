// To the driver a launch's event is a native kernel's, which starts when the launch has ended.
// This makes it answer as the launch's own.
#ifndef FENCELINE_EVENT_H
#define FENCELINE_EVENT_H

#include <CL/cl.h>
#include <stdatomic.h>

#include "base/footprint.h"

// In a GLib atomic reference-counted box, shared by the launch and its event.
struct outcome {
    cl_command_type type;
    atomic_int status;        // negative if the launch failed
    atomic_ulong nanoseconds; // that it ran for
    struct footprint *footprint;
};

struct outcome *outcome_new(cl_command_type type);
void outcome_release(void *outcome);

void event_disguise(cl_event event, struct outcome *outcome);

#endif
