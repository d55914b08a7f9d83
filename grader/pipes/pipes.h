// The pipes layer supplies OpenCL's pipes where a device has none. A pipe becomes a buffer
// (ring.h), and a program that uses pipes gets kernels/pipes.cl in front. Every handle is the
// driver's own. This header joins the layer's files.
#ifndef FENCELINE_PIPES_H
#define FENCELINE_PIPES_H

#include <stdbool.h>

#include "base/layer.h"

// Set to "supply", it hides a device's native pipes, so that the two can be compared.
#define PIPES_VARIABLE "FENCELINE_PIPES"

// The least that OpenCL allows, so that what runs here runs on any device with pipes.
enum { MOST_PIPE_ARGUMENTS = 16, MOST_ACTIVE_RESERVATIONS = 1, MOST_PACKET_BYTES = 1024 };

// device.c
void device_install(cl_icd_dispatch *table);
bool context_lacks_pipes(cl_context context);      // false for what is not a context
cl_uint context_compute_units(cl_context context); // of its largest device
cl_ulong context_largest_allocation(cl_context context);
const char *context_language(cl_context context, const char *wanted); // a value for -cl-std=

// memory.c
void memory_install(cl_icd_dispatch *table);
bool is_supplied_pipe(cl_mem memory);

// program.c
void program_install(cl_icd_dispatch *table);
char *driver_source(cl_program program); // as the driver has it, for g_free; null if it has none
bool any_program_rewritten(void);

// kernel.c
void kernel_install(cl_icd_dispatch *table);

// commands.c
void commands_install(cl_icd_dispatch *table);

// Sets `result`, for g_free, to the whole answer of a clGet...Info call followed by a zero byte,
// or to null if the call fails, and `bytes` to its size. Give all but the last three arguments.
#define QUERY_ALL(result, bytes, function, ...)                                                    \
    do {                                                                                           \
        (result) = NULL;                                                                           \
        if (below.function(__VA_ARGS__, 0, NULL, &(bytes)) == CL_SUCCESS)                          \
            (result) = g_malloc0((bytes) + 1);                                                     \
        if (!(result) || below.function(__VA_ARGS__, bytes, result, NULL) != CL_SUCCESS) {         \
            g_clear_pointer(&(result), g_free);                                                    \
            (bytes) = 0;                                                                           \
        }                                                                                          \
    } while (0)

#endif
