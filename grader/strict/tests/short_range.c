// A range of two dimensions with one size, which only the driver would read.
#include "scene.h"

static void short_range(void)
{
    cl_kernel kernel = COPIER();
    const size_t size = 1;
    clEnqueueNDRangeKernel(queue, kernel, 2, NULL, &size, NULL, NO_EVENTS); // expect: host-memory
}

SCENES(short_range)
