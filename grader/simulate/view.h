// Where a kernel argument's bytes lie in this process, and in what shape.
#ifndef FENCELINE_VIEW_H
#define FENCELINE_VIEW_H

#include <CL/cl.h>
#include <stdbool.h>

struct view {
    const void *identity; // the cl_mem, or the start of the SVM allocation; null for no memory
    cl_mem root;          // the memory object that owns the bytes; null for SVM
    unsigned char *base;  // where the root's bytes start; known only once the launch is due
    size_t origin;        // where this view starts in them
    size_t size;          // with no padding
    cl_mem_flags flags;

    cl_mem_object_type image_type; // 0 for a buffer, and then so is the rest
    cl_image_format format;
    size_t extent[3]; // width, height and layers
    size_t row_pitch, slice_pitch;
};

// CL_INVALID_MEM_OBJECT if `memory` is no longer one, or belongs to another context.
cl_int view_of_memory(struct view *view, cl_mem memory, cl_context context);

// False if `pointer` is in no SVM allocation.
bool view_of_pointer(struct view *view, const void *pointer);

unsigned char *view_start(const struct view *view);

// Whether there is padding between the rows or slices of an image.
bool view_is_padded(const struct view *view);

#endif
