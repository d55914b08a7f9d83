// The pattern that stands in memory which nobody has written: fresh buffers, invalidated maps and
// a problem's outputs. As a float it is a NaN. Generated inputs never contain it.
#ifndef FENCELINE_POISON_H
#define FENCELINE_POISON_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define POISON_WORD UINT32_C(0x7fdbadc5)

// The byte that stands `offset` bytes into a poisoned object.
static inline unsigned char poison_byte(size_t offset)
{
    const uint32_t word = POISON_WORD;
    return ((const unsigned char *)&word)[offset % sizeof word];
}

static inline void poison_fill(void *memory, size_t bytes)
{
    const uint32_t word = POISON_WORD;
    unsigned char *const to = memory;
    size_t at = 0;
    for (; at + sizeof word <= bytes; at += sizeof word)
        memcpy(to + at, &word, sizeof word);
    memcpy(to + at, &word, bytes - at);
}

#endif
