// Asks AddressSanitizer about memory that the program hands to OpenCL. The driver's own accesses
// are either not seen, or come too late to name the call. Without the sanitizer all is allowed.
#ifndef FENCELINE_SANITIZER_H
#define FENCELINE_SANITIZER_H

#include "strict/hooks.h"
#include "strict/region.h"

// Whether the byte is in a variable whose block has ended, or is otherwise not the program's.
bool sanitizer_forbids(uintptr_t address);

// These end the program with the sanitizer's report if any byte is forbidden. Call them without
// the lock. A null `start` is the driver's to refuse.
void sanitize_region(const struct region *bytes, enum host_access access);
void sanitize(const void *start, size_t size, enum host_access access);

#endif
