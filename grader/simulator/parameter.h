// What a kernel's parameter takes, as both the layer and the simulator must know it.
#ifndef FENCELINE_PARAMETER_H
#define FENCELINE_PARAMETER_H

#include "engine/engine.h"

enum parameter_kind { TAKES_VALUE, TAKES_LOCAL, TAKES_BUFFER, TAKES_IMAGE, TAKES_SAMPLER };

enum parameter_kind parameter_kind(const struct engine_parameter *parameter);

// CL_MEM_OBJECT_IMAGE2D for an image2d_t, and so on; 0 for a parameter that is no image.
cl_mem_object_type parameter_image_type(const struct engine_parameter *parameter);

#endif
