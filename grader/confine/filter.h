// The system calls that a confined process may make. Any other fails with ENOSYS, as on an older
// kernel, which libraries expect.
#ifndef FENCELINE_FILTER_H
#define FENCELINE_FILTER_H

#include "core/error.h"

// Compiles the filter, the first time.
bool filter_prepare(GError **error);

// In the child, after filter_prepare in its parent.
bool filter_enter(void);

#endif
