// One launch, from its enqueuing to its end.
#ifndef FENCELINE_LAUNCH_H
#define FENCELINE_LAUNCH_H

#include "simulate/kernel.h"
#include "simulate/range.h"
#include "simulate/shipment.h"

struct launch {
    struct executable *executable;
    unsigned index; // of the kernel
    cl_device_id device;
    struct range range;
    struct binding binding;      // its memory objects and samplers are retained
    struct view *views;          // one for each argument
    struct footprint *footprint; // its event's
};

// Takes a snapshot of the kernel's arguments, or gives the error of clEnqueueNDRangeKernel.
cl_int launch_prepare(struct launch *launch, const struct kernel *kernel, cl_device_id device,
                      const struct range *range);
void launch_clear(struct launch *launch);

// Runs it, on the simulator, the driver or both, and gives the command's final status. Calls come
// from one thread, the launching thread.
cl_int launch_run(struct launch *launch);

// Tells the grader that a launch of this kernel is not wholly inspected.
void launch_uninspected(const char *kernel, const char *why);

// In remote.c: runs it on the simulator. What a whole launch changed and printed is delivered.
struct inspection {
    enum launch_outcome outcome; // LAUNCH_REFUSED too if the simulator has gone
    bool faulty;
    uint64_t steps;
    char *why; // for g_free
};
struct inspection launch_inspect(const struct launch *launch, const struct shipment *shipment,
                                 size_t sample_items, uint64_t most_steps);

// In twin.c: runs it on the driver, and waits. Gives an error code.
cl_int launch_on_driver(const struct launch *launch);

#endif
