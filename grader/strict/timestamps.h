// The profiling timestamps of a lab's launches, against which a learner's own figure is marked.
// Call these without the lock.
#ifndef FENCELINE_TIMESTAMPS_H
#define FENCELINE_TIMESTAMPS_H

#include <CL/cl.h>

// Retains the event of a launch until its timestamps have been read.
void timestamps_watch(cl_event launch);

// Adds the completed launches to the counters, and forgets all launches.
void timestamps_collect(void);

#endif
