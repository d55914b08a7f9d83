// The bytes that a command touches, in a memory object or on the host: a run of bytes, or the rows
// of a box. Rows lie in rising order and do not overlap.
#ifndef FENCELINE_REGION_H
#define FENCELINE_REGION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct region {
    uintptr_t start;
    size_t width, rows, slices; // the width is in bytes; a region of no bytes has no width
    size_t row_pitch, slice_pitch;
};

struct region region_run(uintptr_t start, size_t size);

// A box of `size` at `origin` from `base`, as clEnqueueReadBufferRect takes it: the first
// coordinate is in bytes, and a pitch of 0 means packed. A null `origin` is (0, 0, 0).
struct region region_box(uintptr_t base, const size_t *origin, const size_t *size, size_t row_pitch,
                         size_t slice_pitch);

uintptr_t region_end(const struct region *region);
size_t region_bytes(const struct region *region);

// Where a row starts, counting through all slices.
uintptr_t region_row(const struct region *region, size_t row);

// Whether any byte of [start, end) is in the region.
bool region_touches(const struct region *region, uintptr_t start, uintptr_t end);
bool regions_overlap(const struct region *one, const struct region *other);

// A digest of a region of host memory, to tell later whether it has changed. Never 0. A huge
// region is not read, and always seems unchanged.
uint64_t region_digest(const struct region *region);

// Fills a region of host memory with poison, or tells whether [start, end) holds nothing else.
void region_poison(const struct region *region);
bool holds_poison(uintptr_t start, uintptr_t end);

#endif
