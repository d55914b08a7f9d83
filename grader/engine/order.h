// What happens before what, by OpenCL's memory model: an item's own order, barriers with the right
// flag, and releases that an acquire of wide enough scope reads from. Each kind of memory has an
// order of its own.
#ifndef FENCELINE_ORDER_H
#define FENCELINE_ORDER_H

#include "engine/run.h"

// An access as the checks remember it. Item 0 means none.
struct access {
    uint32_t item, time, op;
};

bool order_by_release(struct run *run, const struct cause *known, const struct access *earlier);

// Whether `earlier` happens before what `item` does now.
static inline bool order_before(struct run *run, const struct item *item, enum fence fence,
                                const struct access *earlier)
{
    if (earlier->item == item->number)
        return true;
    if (earlier->item >= run->first_item &&
        (earlier->time < run->fenced[fence] || earlier->item == run->first_item + run->full_size))
        return true; // a group's copy is remembered only once all have waited for it
    return item->view.known[fence] && order_by_release(run, item->view.known[fence], earlier);
}

enum reach order_reach(uint64_t scope);

static inline bool order_acquires(uint64_t order)
{
    return order != ORDER_RELAXED && order != ORDER_RELEASE;
}

static inline bool order_releases(uint64_t order)
{
    return order >= ORDER_RELEASE;
}

// The two halves of an atomic operation. A write that also read continues the release sequence.
void order_read(struct run *run, struct item *item, const struct place *place, uint64_t order,
                enum reach reach);
void order_write(struct run *run, struct item *item, const struct place *place, uint64_t order,
                 enum reach reach, bool also_read);

void order_fence(struct run *run, struct item *item, const struct op *op);
void order_barrier(struct run *run, const struct op *op);
void order_free(struct order *order);

#endif
