// A source that the simulator has compiled. Its program and its pending launches share it.
#ifndef FENCELINE_EXECUTABLE_H
#define FENCELINE_EXECUTABLE_H

#include <glib.h>

#include "engine/engine.h"

// What has happened to a kernel's launches. Only the launching thread uses it.
struct history {
    bool faulty;       // an error was found in one
    size_t slow_items; // the size of the smallest that was given up, or 0
    unsigned samples;  // how many were sampled
    bool inspected;    // one was, wholly or as a sample
    char *last_reason; // of the latest `uninspected` news
};

struct executable {
    uint32_t id; // the simulator's name for it
    cl_context context;
    char *source;
    char *options;
    unsigned kernel_count;
    struct engine_kernel *kernels; // their texts lie in `description`
    struct history *histories;
    GVariant *description;
    GMutex twinning;
    cl_program twin; // the driver's own build of the source, once a launch has needed it
};

// Gives a clBuildProgram error code, and either way the compiler's `*log`, for g_free.
cl_int executable_build(cl_context context, const char *source, const char *options,
                        struct executable **executable, char **log);
struct executable *executable_retain(struct executable *executable);
void executable_release(struct executable *executable);

// The driver's own version of a kernel, for the caller to release; null if it will not build.
cl_kernel executable_twin_kernel(struct executable *executable, unsigned index);

// Null, unless the simulator cannot run some kernel and the driver cannot build the source either,
// as when a function is never defined. Then it is the driver's log, for g_free.
char *executable_fault(struct executable *executable);

#endif
