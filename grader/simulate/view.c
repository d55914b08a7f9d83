// Describes buffers, images and SVM allocations alike; see view.h.
#include "simulate/view.h"

#include "simulate/simulate.h"
#include "simulate/svm.h"

#define MEMORY_INFO(memory, name, field)                                                           \
    below.clGetMemObjectInfo(memory, name, sizeof(field), &(field), NULL)

static size_t image_number(cl_mem image, cl_image_info name)
{
    size_t number = 0;
    below.clGetImageInfo(image, name, sizeof number, &number, NULL);
    return number;
}

static void describe_image(struct view *view, cl_mem image)
{
    below.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof view->format, &view->format, NULL);
    const size_t height = image_number(image, CL_IMAGE_HEIGHT);
    const size_t layers = image_number(
        image, view->image_type == CL_MEM_OBJECT_IMAGE3D ? CL_IMAGE_DEPTH : CL_IMAGE_ARRAY_SIZE);
    view->extent[0] = image_number(image, CL_IMAGE_WIDTH);
    view->extent[1] = MAX(height, 1);
    view->extent[2] = MAX(layers, 1);
    view->row_pitch = image_number(image, CL_IMAGE_ROW_PITCH);
    view->slice_pitch = image_number(image, CL_IMAGE_SLICE_PITCH);
    view->size = image_number(image, CL_IMAGE_ELEMENT_SIZE) * view->extent[0] * view->extent[1] *
                 view->extent[2];
}

cl_int view_of_memory(struct view *view, cl_mem memory, cl_context context)
{
    *view = (struct view){.identity = memory};
    cl_context owner;
    cl_mem_object_type type;
    if (MEMORY_INFO(memory, CL_MEM_CONTEXT, owner) != CL_SUCCESS || owner != context)
        return CL_INVALID_MEM_OBJECT;
    MEMORY_INFO(memory, CL_MEM_TYPE, type);
    MEMORY_INFO(memory, CL_MEM_SIZE, view->size);
    MEMORY_INFO(memory, CL_MEM_FLAGS, view->flags);
    if (type != CL_MEM_OBJECT_BUFFER) {
        view->image_type = type;
        describe_image(view, memory);
    }
    while (memory) {
        size_t offset = 0;
        view->root = memory;
        MEMORY_INFO(view->root, CL_MEM_OFFSET, offset);
        view->origin += offset;
        if (MEMORY_INFO(view->root, CL_MEM_ASSOCIATED_MEMOBJECT, memory) != CL_SUCCESS)
            return CL_INVALID_MEM_OBJECT;
    }
    return CL_SUCCESS;
}

bool view_of_pointer(struct view *view, const void *pointer)
{
    struct allocation allocation;
    if (!svm_find(pointer, &allocation))
        return false;
    *view = (struct view){.identity = allocation.start,
                          .base = allocation.start,
                          .size = allocation.size,
                          .flags = allocation.flags};
    return true;
}

unsigned char *view_start(const struct view *view)
{
    return view->base + view->origin;
}

bool view_is_padded(const struct view *view)
{
    if (!view->image_type)
        return false;
    const size_t slice = view->size / view->extent[2];
    return (view->extent[1] > 1 && view->row_pitch != slice / view->extent[1]) ||
           (view->extent[2] > 1 && view->slice_pitch != slice);
}
