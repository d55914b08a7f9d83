// A set of ranges that may overlap, with logarithmic changes and searches. The caller owns each
// `struct range`, usually as a member of what it stands for.
#ifndef FENCELINE_RANGES_H
#define FENCELINE_RANGES_H

#include <stddef.h>
#include <stdint.h>

// A search gives no more than this, so that its cost does not grow with the set.
enum { MOST_FOUND = 64 };

struct range {
    uintptr_t start, end; // `end` is just past the last byte
    void *owner;          // null while the range is in no set
    uintptr_t furthest;   // the greatest `end` in this subtree
    uint64_t serial;
    struct range *children[2];
};

struct ranges {
    struct range *root;
    uint64_t added;
};

struct found {
    size_t count;
    void *owners[MOST_FOUND]; // by start; of equal starts, the newest first
};

void ranges_add(struct ranges *set, struct range *range, uintptr_t start, uintptr_t end,
                void *owner);

// Does nothing if `range` is in no set.
void ranges_remove(struct ranges *set, struct range *range);

// Finds the ranges that share a byte with [start, end).
void ranges_find(const struct ranges *set, uintptr_t start, uintptr_t end, struct found *found);

#endif
