// What every ICD-loader layer needs. Linking layer.c exports the loader's entry points; the
// layer itself defines layer_install.
#ifndef FENCELINE_LAYER_H
#define FENCELINE_LAYER_H

#include <CL/cl_layer.h>

// The next layer down, or the driver. A layer calls OpenCL only through this.
extern cl_icd_dispatch below;

// The Khronos loader of 2026 calls only this. Older headers lack it.
cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                 cl_uint *num_entries_ret,
                                 const cl_icd_dispatch **layer_dispatch_ret,
                                 const cl_properties *properties);

// Replaces the entries that the layer intercepts. `table` starts as a copy of `below`.
void layer_install(cl_icd_dispatch *table);

// Answers a clGet...Info query with `size` bytes at `value`, by OpenCL's rules for the last three.
cl_int layer_answer(const void *value, size_t size, size_t capacity, void *out, size_t *size_out);

#endif
