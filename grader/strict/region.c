// Runs and boxes of bytes; see region.h.
#include "strict/region.h"

#include <glib.h>

#include "poison.h"

enum { LARGEST_DIGESTED = 64 << 20 };

struct region region_run(uintptr_t start, size_t size)
{
    return (struct region){start, size, 1, 1, size, size};
}

struct region region_box(uintptr_t base, const size_t *origin, const size_t *size, size_t row_pitch,
                         size_t slice_pitch)
{
    if (!size || !size[0] || !size[1] || !size[2])
        return region_run(base, 0);
    row_pitch = row_pitch ? row_pitch : size[0];
    slice_pitch = slice_pitch ? slice_pitch : row_pitch * size[1];
    if (origin)
        base += origin[0] + origin[1] * row_pitch + origin[2] * slice_pitch;
    return (struct region){base, size[0], size[1], size[2], row_pitch, slice_pitch};
}

uintptr_t region_row(const struct region *region, size_t row)
{
    return region->start + row / region->rows * region->slice_pitch +
           row % region->rows * region->row_pitch;
}

uintptr_t region_end(const struct region *region)
{
    return region->width ? region_row(region, region->rows * region->slices - 1) + region->width
                         : region->start;
}

size_t region_bytes(const struct region *region)
{
    return region->width * region->rows * region->slices;
}

bool region_touches(const struct region *region, uintptr_t start, uintptr_t end)
{
    if (!region->width || start >= end || end <= region->start || start >= region_end(region))
        return false;
    if (start <= region->start)
        return true;
    // The last row that begins at or before `start`: the range begins in it, or reaches the next.
    const size_t offset = start - region->start;
    const size_t slice = MIN(offset / region->slice_pitch, region->slices - 1);
    const size_t within = (offset - slice * region->slice_pitch) / region->row_pitch;
    const size_t row = slice * region->rows + MIN(within, region->rows - 1);
    return start < region_row(region, row) + region->width || region_row(region, row + 1) < end;
}

bool regions_overlap(const struct region *one, const struct region *other)
{
    if (one->rows * one->slices > other->rows * other->slices)
        return regions_overlap(other, one);
    for (size_t row = 0; row < one->rows * one->slices; row++)
        if (region_touches(other, region_row(one, row), region_row(one, row) + one->width))
            return true;
    return false;
}

static uint64_t stirred(uint64_t digest, uint64_t word)
{
    digest = (digest ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return digest ^ digest >> 32;
}

uint64_t region_digest(const struct region *region)
{
    if (region_bytes(region) > LARGEST_DIGESTED)
        return 1;
    uint64_t digest = 0;
    for (size_t row = 0; row < region->rows * region->slices; row++) {
        const unsigned char *const bytes = (const unsigned char *)region_row(region, row);
        size_t at = 0;
        for (uint64_t word; at + sizeof word <= region->width; at += sizeof word) {
            memcpy(&word, bytes + at, sizeof word);
            digest = stirred(digest, word);
        }
        for (; at < region->width; at++)
            digest = stirred(digest, bytes[at]);
    }
    return digest ? digest : 1;
}

void region_poison(const struct region *region)
{
    for (size_t row = 0; row < region->rows * region->slices; row++) {
        uintptr_t at = region_row(region, row);
        const uintptr_t end = at + region->width;
        for (; at < end && at % sizeof POISON_WORD; at++)
            *(unsigned char *)at = poison_byte(at);
        poison_fill((void *)at, end - at);
    }
}

bool holds_poison(uintptr_t start, uintptr_t end)
{
    const size_t word = sizeof POISON_WORD;
    for (uintptr_t at = start; at < MIN(end, start + word); at++)
        if (*(const unsigned char *)at != poison_byte(at))
            return false;
    return end - start <= word ||
           memcmp((const void *)start, (const void *)(start + word), end - start - word) == 0;
}
