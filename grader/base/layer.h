// What every ICD-loader layer needs. Linking layer.c exports the loader's two entry points; the
// layer itself defines layer_install.
#ifndef FENCELINE_LAYER_H
#define FENCELINE_LAYER_H

#include <CL/cl_layer.h>

// The next layer down, or the driver. A layer calls OpenCL only through this.
extern cl_icd_dispatch below;

// Replaces the entries that the layer intercepts. `table` starts as a copy of `below`.
void layer_install(cl_icd_dispatch *table);

// Answers a clGet...Info query with `size` bytes at `value`, by OpenCL's rules for the last three.
cl_int layer_answer(const void *value, size_t size, size_t capacity, void *out, size_t *size_out);

#endif
