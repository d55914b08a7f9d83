// How a program under the grader reaches the strict layer, which exports one `struct watch` as
// WATCH_SYMBOL. The lab harness uses it to tell the learner's calls from its own.
#ifndef FENCELINE_WATCH_H
#define FENCELINE_WATCH_H

#include <CL/cl.h>

#define WATCH_LIBRARY "libfenceline-strict.so"
#define WATCH_SYMBOL "fenceline_watch"

struct watch {
    // Gives a memory object the name by which findings call it.
    void (*name)(cl_mem memory, const char *name);

    // The learner's `run` starts: counters and the timeline start from nothing. `fault` is "" or
    // a failure to stage once, which a right program notices and returns:
    //   "clCreateBuffer" and the like   the first such call fails, without reaching the driver
    //   "clCreateBuffer:3"   the third does
    //   "event"   a non-blocking command ends with a negative status, as queries and waits tell
    void (*begin)(const char *fault);

    // `run` has returned. Sends the counters. Commands on `queue` (which may be null) are about
    // to be waited for; anything else still pending, and any live map, is a finding.
    void (*end)(cl_command_queue queue);

    // `teardown` has returned and the harness has released its own objects: reports leaks.
    void (*finish)(void);

    // For a lab's app.c: how many maps `run` has enqueued and not yet waited for.
    unsigned (*pending_maps)(void);
};

// Null when the strict layer is not loaded. Call it after the first OpenCL call.
const struct watch *watch_find(void);

#endif
