// Sorts kernel parameters; see parameter.h.
#include "simulator/parameter.h"

#include <glib.h>
#include <string.h>

cl_mem_object_type parameter_image_type(const struct engine_parameter *parameter)
{
    static const struct {
        const char *name;
        cl_mem_object_type type;
    } images[] = {
        {"image1d_t", CL_MEM_OBJECT_IMAGE1D},
        {"image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER},
        {"image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY},
        {"image2d_t", CL_MEM_OBJECT_IMAGE2D},
        {"image2d_array_t", CL_MEM_OBJECT_IMAGE2D_ARRAY},
        {"image3d_t", CL_MEM_OBJECT_IMAGE3D},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++)
        if (strcmp(parameter->type, images[i].name) == 0)
            return images[i].type;
    return 0;
}

enum parameter_kind parameter_kind(const struct engine_parameter *parameter)
{
    if (parameter_image_type(parameter))
        return TAKES_IMAGE;
    if (strcmp(parameter->type, "sampler_t") == 0)
        return TAKES_SAMPLER;
    if (parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        return TAKES_LOCAL;
    return parameter->space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? TAKES_VALUE : TAKES_BUFFER;
}
