// The modest GPU that a lab is graded on. Outside a lab these functions change nothing. None needs
// the lock.
#ifndef FENCELINE_MODEST_H
#define FENCELINE_MODEST_H

#include "strict/call.h"

enum { MOST_GROUP_ITEMS = 256, MOST_LOCAL_BYTES = 32 << 10, MOST_CONSTANT_BYTES = 64 << 10 };

// Lower the answer, of `size` bytes at `value`, that the driver gave to a query.
void limit_device_info(cl_device_info name, void *value, size_t size);
void limit_kernel_info(cl_kernel_work_group_info name, void *value);

// Counts all the questions about work-groups so far. Needs the lock held.
void limit_count_queries(void);

// Each refuses the call, with a finding, if it asks too much.
void limit_allocation(struct call *call, size_t bytes);
void limit_group(struct call *call, const char *kernel, const size_t group[3]);
void limit_local_memory(struct call *call, const char *kernel, size_t declared, size_t passed);
void limit_constant_memory(struct call *call, const char *kernel, unsigned argument, size_t bytes);

#endif
