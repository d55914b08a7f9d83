// Memory of the layer's own that stands in for a mapped region, with a margin on each side. No
// two live shadows share an address, so a stray or late access can be laid at the right map's door.
// These functions need no lock.
#ifndef FENCELINE_SHADOW_H
#define FENCELINE_SHADOW_H

#include <CL/cl.h>

#include "strict/region.h"

struct shadow {
    uintptr_t first, last; // the margins' outer bounds
    uintptr_t start, end;  // of the memory that is handed out
    bool spoiled;          // it holds poison again, and must go on doing so
};

// `size` bytes, aligned as byte `offset` of an aligned object of `object_size` bytes would be.
// Null if the host has no memory for it.
struct shadow *shadow_new(size_t offset, size_t size, size_t object_size);
void shadow_release(struct shadow *shadow);

// Keeps the memory until the driver has completed `event`, even if it is released sooner.
void shadow_keep_until(struct shadow *shadow, cl_event event);

// Whether the bytes just outside still hold what they were given.
bool shadow_margins_intact(const struct shadow *shadow);

// Destroys the contents; afterwards, tells whether they have been left alone.
void shadow_spoil(struct shadow *shadow);
bool shadow_still_spoiled(const struct shadow *shadow);

#endif
