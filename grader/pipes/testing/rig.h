// What the pipes layer's unit tests and its benchmark share. They run from the top folder.
#ifndef FENCELINE_PIPES_RIG_H
#define FENCELINE_PIPES_RIG_H

#include <glib.h>
#include <stdbool.h>

#include "example.h"

#define PIPE_OPTIONS "-cl-std=CL2.0"

// The first device, opened once, under the pipes layer unless OPENCL_LAYERS is already set.
const struct example *rig(void);

// Whether a pipe made now would be the device's own.
bool rig_has_native_pipes(void);

cl_program rig_program(const char *source);
cl_kernel rig_kernel(cl_program program, const char *name);
cl_mem rig_pipe(size_t packet_bytes, cl_uint max_packets);
void rig_read(cl_mem buffer, size_t bytes, void *to);

// Enqueues a kernel whose parameters are the memory objects given, over a range in one dimension.
#define RIG_LAUNCH(kernel, items, group, ...)                                                      \
    rig_launch(kernel, 1, &(size_t){items}, &(size_t){group}, (const cl_mem[]){__VA_ARGS__, NULL})
void rig_launch(cl_kernel kernel, cl_uint dimensions, const size_t *global, const size_t *local,
                const cl_mem *arguments);

#endif
