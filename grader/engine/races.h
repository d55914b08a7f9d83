// Finds two accesses to one byte, by different work-items, of which one writes and one is not
// atomic, and neither of which happens before the other.
#ifndef FENCELINE_RACES_H
#define FENCELINE_RACES_H

#include "engine/order.h"

enum access_kind {
    ACCESS_READ = 0,
    ACCESS_WRITE = 1,
    ACCESS_ATOMIC_READ = 2,
    ACCESS_ATOMIC_WRITE = 3,
    ACCESS_NARROW = 4, // added to an atomic whose scope does not take in other groups
};

struct race {
    const struct object *object;
    size_t offset;
    struct access earlier, later;
    enum access_kind earlier_kind, later_kind;
    bool same_value;
};

// `value` is what a write will store, or null.
void races_check(struct run *run, const struct item *item, const struct op *op,
                 const struct place *place, enum access_kind kind, const void *value);

static inline bool races_apply(const struct run *run, const struct place *place)
{
    return run->checking && place->object->space != SPACE_PRIVATE &&
           place->object->space != SPACE_CONSTANT;
}

static inline void races_access(struct run *run, const struct item *item, const struct op *op,
                                const struct place *place, enum access_kind kind)
{
    if (races_apply(run, place))
        races_check(run, item, op, place, kind, NULL);
}

static inline void races_write(struct run *run, const struct item *item, const struct op *op,
                               const struct place *place, const void *value)
{
    if (races_apply(run, place))
        races_check(run, item, op, place, ACCESS_WRITE, value);
}

// Whether this launch has written the byte.
bool races_written(struct run *run, struct object *object, size_t offset);

void races_free(struct races *races);

// race_report.c puts a race into words. While tracing, it keeps a log of accesses, and sends those
// around the race once the launch has ended.
void race_report(struct run *run, const struct race *race);
void race_report_own_pixel(struct run *run, const struct object *image, const struct access *write,
                           const struct op *read);
void race_log(struct run *run, const struct item *item, const struct op *op,
              const struct place *place, enum access_kind kind);
void race_trace(const struct run *run);

#endif
