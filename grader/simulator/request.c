// Checks every size and index in a launch request; see request.h.
#include "simulator/request.h"

#include "engine/sampler.h"
#include "simulator/parameter.h"
#include "simulator/pixel.h"

enum { SAMPLER_BITS = NORMALISED | ADDRESS_MASK | NEAREST | LINEAR };

uint32_t request_program(GVariant *message)
{
    uint32_t id;
    g_variant_get_child(message, 0, "u", &id);
    return id;
}

// 0 if a factor is 0 or the product overflows.
static size_t volume(const size_t sides[3])
{
    size_t product;
    return g_size_checked_mul(&product, sides[0], sides[1]) &&
                   g_size_checked_mul(&product, product, sides[2])
               ? product
               : 0;
}

static bool range_is_valid(const struct engine_launch *launch, const struct engine_kernel *kernel)
{
    const size_t group = volume(launch->local);
    if (launch->dimensions < 1 || launch->dimensions > 3 || !volume(launch->global) || !group ||
        group > MOST_GROUP_ITEMS)
        return false;
    for (unsigned i = 0; i < 3; i++) {
        if (launch->offset[i] > SIZE_MAX - launch->global[i] ||
            (kernel->uniform_groups && launch->global[i] % launch->local[i]) ||
            (kernel->required_size[i] && kernel->required_size[i] != launch->local[i]))
            return false;
        if (i >= launch->dimensions &&
            (launch->offset[i] || launch->global[i] != 1 || launch->local[i] != 1))
            return false;
    }
    return true;
}

// `extent` is the width, the height and the layers: an array's size or a 3-D image's depth.
static bool shape_image(struct engine_memory *memory, const size_t extent[3])
{
    cl_image_desc *const image = &memory->image;
    const bool deep = image->image_type == CL_MEM_OBJECT_IMAGE3D;
    const bool array = image->image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY ||
                       image->image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    const bool tall = deep || image->image_type == CL_MEM_OBJECT_IMAGE2D ||
                      image->image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    const size_t pixel = pixel_bytes(memory->format);
    if ((!tall && extent[1] != 1) || (!deep && !array && extent[2] != 1) ||
        volume((size_t[]){volume(extent), pixel, 1}) != memory->size)
        return false;
    image->image_width = extent[0];
    image->image_height = extent[1];
    image->image_depth = deep ? extent[2] : 1;
    image->image_array_size = array ? extent[2] : 1;
    image->image_row_pitch = extent[0] * pixel;
    image->image_slice_pitch = extent[0] * extent[1] * pixel;
    return true;
}

static bool read_memory(struct engine_memory *memory, GVariant *memories, size_t index,
                        const struct cargo *cargo)
{
    size_t place, extent[3];
    *memory = (struct engine_memory){0};
    g_variant_get_child(memories, index, MEMORY_TYPE, &place, &memory->size, &memory->flags,
                        &memory->format.image_channel_order,
                        &memory->format.image_channel_data_type, &memory->image.image_type,
                        &extent[0], &extent[1], &extent[2]);
    if (!memory->size || place > cargo->size || memory->size > cargo->size - place)
        return false;
    memory->bytes = cargo->bytes + place;
    return !memory->image.image_type || shape_image(memory, extent);
}

static bool points_into_memory(const struct engine_argument *argument,
                               const struct engine_launch *launch, cl_mem_object_type image_type)
{
    if (argument->kind != ARGUMENT_MEMORY || argument->memory >= launch->memory_count)
        return false;
    const struct engine_memory *const memory = &launch->memories[argument->memory];
    return memory->image.image_type == image_type &&
           argument->offset <= (image_type ? 0 : memory->size);
}

static bool read_argument(struct request *request, GVariant *arguments, size_t index,
                          const struct engine_parameter *parameter)
{
    struct engine_argument *const argument = &request->arguments[index];
    g_autoptr(GVariant) value = NULL;
    uint32_t kind;
    size_t value_bytes;
    g_variant_get_child(arguments, index, "(u@aytutu)", &kind, &value, &argument->size,
                        &argument->memory, &argument->offset, &argument->sampler);
    argument->kind = kind;
    argument->value = g_variant_get_fixed_array(value, &value_bytes, 1);
    switch (parameter_kind(parameter)) {
    case TAKES_VALUE:
        return kind == ARGUMENT_VALUE && argument->size == value_bytes &&
               value_bytes == parameter->size;
    case TAKES_LOCAL:
        return kind == ARGUMENT_LOCAL && argument->size > 0 && argument->size <= MOST_LOCAL_BYTES;
    case TAKES_SAMPLER:
        return kind == ARGUMENT_SAMPLER && argument->sampler <= SAMPLER_BITS;
    case TAKES_BUFFER:
        return kind == ARGUMENT_NULL || points_into_memory(argument, &request->launch, 0);
    case TAKES_IMAGE:
        return points_into_memory(argument, &request->launch, parameter_image_type(parameter));
    }
    return false;
}

static const char *read_arguments(struct request *request, GVariant *arguments,
                                  const struct engine_kernel *kernel)
{
    if (kernel->parameter_count > MOST_PARAMETERS ||
        g_variant_n_children(arguments) != kernel->parameter_count)
        return "the number of arguments is wrong";
    size_t local_bytes = kernel->local_bytes;
    for (unsigned i = 0; i < kernel->parameter_count; i++) {
        if (!read_argument(request, arguments, i, &kernel->parameters[i]))
            return "an argument does not fit its parameter";
        if (request->arguments[i].kind == ARGUMENT_LOCAL)
            local_bytes += request->arguments[i].size;
    }
    return local_bytes > MOST_LOCAL_BYTES ? "it needs too much local memory" : NULL;
}

const char *request_read(struct request *request, GVariant *message, const struct cargo *cargo,
                         const struct engine_kernel *kernels, unsigned kernel_count)
{
    struct engine_launch *const launch = &request->launch;
    *launch =
        (struct engine_launch){.arguments = request->arguments, .memories = request->memories};
    g_autoptr(GVariant) arguments = NULL;
    g_autoptr(GVariant) memories = NULL;
    g_variant_get_data(message); // serialises it, so that its values outlive these children
    gboolean has_svm;
    g_variant_get(message, "(uuu" TRIPLE TRIPLE TRIPLE "ttb**)", NULL, &launch->kernel,
                  &launch->dimensions, &launch->offset[0], &launch->offset[1], &launch->offset[2],
                  &launch->global[0], &launch->global[1], &launch->global[2], &launch->local[0],
                  &launch->local[1], &launch->local[2], &launch->sample_items, &launch->most_steps,
                  &has_svm, &arguments, &memories);
    launch->has_svm = has_svm;
    if (launch->kernel >= kernel_count)
        return "there is no such kernel";
    const struct engine_kernel *const kernel = &kernels[launch->kernel];
    if (!range_is_valid(launch, kernel))
        return "its range is not valid";
    if (g_variant_n_children(memories) > MIN(kernel->parameter_count, MOST_PARAMETERS))
        return "it has more memories than parameters";
    launch->memory_count = g_variant_n_children(memories);
    for (unsigned i = 0; i < launch->memory_count; i++)
        if (!read_memory(&request->memories[i], memories, i, cargo))
            return "a memory's size or shape is not valid";
    return read_arguments(request, arguments, kernel);
}
