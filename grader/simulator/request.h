// Turns a client's LAUNCH_REQUEST (door.h) into a launch that the engine can trust.
#ifndef FENCELINE_REQUEST_H
#define FENCELINE_REQUEST_H

#include "engine/engine.h"
#include "simulator/door.h"

// No device that the layer runs on offers more.
enum { MOST_PARAMETERS = 1024, MOST_GROUP_ITEMS = 8192, MOST_LOCAL_BYTES = 64 << 20 };

struct request {
    struct engine_launch launch; // points into this struct, the message and the cargo
    struct engine_argument arguments[MOST_PARAMETERS];
    struct engine_memory memories[MOST_PARAMETERS];
};

uint32_t request_program(GVariant *message);

// Fills `request` for one of that program's `kernels`. Gives null, or what is wrong with it.
const char *request_read(struct request *request, GVariant *message, const struct cargo *cargo,
                         const struct engine_kernel *kernels, unsigned kernel_count);

#endif
