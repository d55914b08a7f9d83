// A launch's NDRange, checked as a driver must check it.
#ifndef FENCELINE_RANGE_H
#define FENCELINE_RANGE_H

#include "engine/engine.h"

// Unused dimensions hold 0, 1 and 1.
struct range {
    unsigned dimensions;
    size_t offset[3], global[3], local[3];
    size_t items; // 0 is allowed, and runs nothing
};

// Takes the arguments of clEnqueueNDRangeKernel and gives its error code. For a null `local` it
// chooses as a GPU's driver would: along each axis in turn, the largest size that divides.
cl_int range_make(struct range *range, const struct engine_kernel *kernel, cl_device_id device,
                  cl_uint dimensions, const size_t *offset, const size_t *global,
                  const size_t *local);

#endif
