// The simulate layer. The driver keeps buffers, queues and events; programs are compiled, and
// kernels run, by the simulator. Each file below takes over one part of the OpenCL interface.
#ifndef FENCELINE_SIMULATE_H
#define FENCELINE_SIMULATE_H

#include <glib.h>
#include <stdbool.h>

#include "base/layer.h"

void program_install(cl_icd_dispatch *table);
void build_install(cl_icd_dispatch *table);
void kernel_install(cl_icd_dispatch *table);
void argument_install(cl_icd_dispatch *table);
void address_install(cl_icd_dispatch *table);
void svm_install(cl_icd_dispatch *table);
void enqueue_install(cl_icd_dispatch *table);
void event_install(cl_icd_dispatch *table);

// Whether a lab is being graded.
bool grading_lab(void);

// Stores `error` where a creating call was asked to, and gives `object`.
void *created(void *object, cl_int error, cl_int *error_out);

// The last three parameters of every clGet...Info, and their use.
#define QUERY_PARAMETERS size_t capacity, void *out, size_t *size_out
#define QUERY capacity, out, size_out
#define ANSWER(type, value) layer_answer(&(type){value}, sizeof(type), QUERY)
#define ANSWER_TEXT(text) layer_answer(text, strlen(text) + 1, QUERY)

// Holds `mutex` to the end of the block.
#define HOLD(mutex) g_autoptr(GMutexLocker) held = g_mutex_locker_new(mutex)

#endif
