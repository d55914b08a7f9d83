// The size of an image's pixels, which the simulator must work out for itself.
#ifndef FENCELINE_PIXEL_H
#define FENCELINE_PIXEL_H

#include <CL/cl.h>

// 0 for a format that Oclgrind cannot read and write.
size_t pixel_bytes(cl_image_format format);

#endif
