// What a sanitised program shares with the strict layer so that the layer sees its loads and
// stores. The program links hooks.o, which exports one `struct hooks` as HOOKS_SYMBOL.
//
// Nearly every access is innocent, so the program first looks in a table of counts, by page, and
// calls the layer only where a count is not zero. Pages share slots: a call may find nothing.
#ifndef FENCELINE_HOOKS_H
#define FENCELINE_HOOKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HOOKS_SYMBOL "fenceline_hooks"

enum { HOOK_PAGE_BITS = 12, HOOK_SLOTS = 1 << 16 };

enum host_access { HOST_READ, HOST_WRITE, HOST_FREE };

struct hooks {
    // The layer's judge, or null until it loads. False means that the access broke a rule.
    bool (*_Atomic touch)(uintptr_t start, size_t size, enum host_access access);

    // How many ranges on each page want to hear of a read, and of a write or a free.
    _Atomic uint32_t watchers[2][HOOK_SLOTS];
};

// How many slots, from that of start's page on, a range of at least one byte falls in.
static inline size_t hook_slot_count(uintptr_t start, size_t size)
{
    const size_t pages = ((start + size - 1) >> HOOK_PAGE_BITS) - (start >> HOOK_PAGE_BITS) + 1;
    return pages < HOOK_SLOTS ? pages : HOOK_SLOTS;
}

static inline size_t hook_slot(uintptr_t start, size_t pages_on)
{
    return ((start >> HOOK_PAGE_BITS) + pages_on) % HOOK_SLOTS;
}

#endif
