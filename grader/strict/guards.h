// Host memory that the program may not use freely, and the judge of each access to it. The hooks
// (hooks.h) bring the program's own loads, stores and frees; a transfer's use of its host pointer
// comes the same way.
#ifndef FENCELINE_GUARDS_H
#define FENCELINE_GUARDS_H

#include "strict/hooks.h"
#include "strict/ranges.h"
#include "strict/region.h"
#include "strict/report.h"

struct touch {
    struct region bytes;
    enum host_access access;
    struct command *by; // the transfer that makes the access, or null for the host itself
};

// Reports what is wrong with a touch that falls in the guard of `owner`, and then gives false.
typedef bool guard_judge(void *owner, const struct touch *touch);

struct guard {
    struct range range;
    guard_judge *judge;
    void *owner;
    bool hears_reads, hears_writes; // from the hooks; a free counts as a write
};

// Joins the program's hooks. False if it has none.
bool guards_connect(void);
bool guards_see_host(void);

// Guards [start, end), and hears writes. The caller has set `judge`, `owner` and `hears_reads`.
void guard_raise(struct guard *guard, uintptr_t start, uintptr_t end);
void guard_hear(struct guard *guard, bool reads, bool writes);

// Does nothing if the guard is not raised.
void guard_lower(struct guard *guard);

// Finds the guards that overlap a region's span.
void guards_find(const struct region *region, struct found *found);

// Has every guard there judge the touch. False if one objects.
bool guards_allow(const struct touch *touch);

// "read", "written" or "freed".
const char *touch_verb(const struct touch *touch);

// Adds a mark for the touch, which must be happening now.
void touch_mark(json_t *finding, const struct touch *touch);

// Reports a touch of memory that `command` has yet to fill, or to be known to have filled.
// `code` is for the case that the host has not even polled.
void report_too_early(const char *code, const char *what, const struct command *command,
                      const struct touch *touch);

#endif
