// The work-group collective functions. The group meets at one as at a barrier, but OpenCL promises
// no order of memory there, so none is given.
#include <math.h>

#include "engine/report.h"
#include "engine/unset.h"

enum { FLOAT_BITS = 32 };

static double real_of(uint64_t word, unsigned bits)
{
    const union {
        uint64_t word;
        float narrow;
        double wide;
    } value = {word};
    return bits == FLOAT_BITS ? value.narrow : value.wide;
}

static uint64_t word_of(double real, unsigned bits)
{
    uint64_t word = 0;
    if (bits == FLOAT_BITS)
        memcpy(&word, &(float){(float)real}, sizeof(float));
    else
        memcpy(&word, &real, sizeof real);
    return word;
}

static uint64_t combined(const struct op *op, uint64_t a, uint64_t b)
{
    const enum atomic kind = op->number >> COLLECTIVE_BITS;
    const unsigned bits = op->shape.bits;
    if (!op->shape.real)
        return atomic_updated(kind, a, b, bits) & integer_mask(bits);
    const double x = real_of(a, bits), y = real_of(b, bits);
    return word_of(kind == ATOMIC_ADD ? x + y : kind == ATOMIC_MIN ? fmin(x, y) : fmax(x, y), bits);
}

static uint64_t identity(const struct op *op)
{
    const enum atomic kind = op->number >> COLLECTIVE_BITS;
    const unsigned bits = op->shape.bits;
    if (op->shape.real && kind != ATOMIC_ADD)
        return word_of(kind == ATOMIC_MIN ? INFINITY : -INFINITY, bits);
    if (kind == ATOMIC_SIGNED_MIN || kind == ATOMIC_SIGNED_MAX)
        return (integer_mask(bits) >> 1) + (kind == ATOMIC_SIGNED_MAX);
    return kind == ATOMIC_MIN || kind == ATOMIC_AND ? integer_mask(bits) : 0;
}

static void give(struct item *item, const struct op *op, uint64_t value, uint32_t taint)
{
    item->words[op->result] = value;
    item->taints[op->result] = taint_everywhere(taint, op->shape);
}

static bool is_named(const struct item *item, const struct op *op)
{
    for (size_t axis = 0; axis < G_N_ELEMENTS(item->local_id); axis++)
        if (item->local_id[axis] != (axis + 1 < op->in_count ? operand(item, op, axis + 1) : 0))
            return false;
    return true;
}

static void broadcast(struct run *run, const struct op *op)
{
    struct item *const end = run->items + run->item_count;
    const struct item *source = run->items;
    while (source < end && !is_named(source, op))
        source++;
    if (source == end && report_wanted(run)) {
        REPORT(run, "out-of-bounds", "work_group_broadcast names no work-item of the group");
        MARK(run, op, "%s calls it here", name_group(run, run->first_item).text);
    }
    source = source < end ? source : run->items;
    for (struct item *item = run->items; item < end; item++)
        give(item, op, operand(source, op, 0), source->taints[op->in[0]]);
}

void collective_meeting(struct run *run, const struct op *op)
{
    const enum collective kind = op->number & ((1 << COLLECTIVE_BITS) - 1);
    struct item *const end = run->items + run->item_count;
    // Only a lab's launches are unbounded, and its marks must not depend on what the driver has.
    if (!run->launch->most_steps)
        run_refuse(run, g_strdup("it calls a work-group collective function, which labs rule out"));
    if (kind == COLLECTIVE_BROADCAST) {
        broadcast(run, op);
        return;
    }
    uint64_t total = identity(op);
    uint32_t taint = 0;
    for (struct item *item = run->items; item < end; item++) {
        const uint64_t value = operand(item, op, 0);
        give(item, op, total, taint);
        total = combined(op, total, kind == COLLECTIVE_VOTE ? value != 0 : value);
        taint = taint_join(taint, item->taints[op->in[0]]);
        if (kind != COLLECTIVE_EXCLUSIVE)
            give(item, op, total, taint);
    }
    for (struct item *item = run->items; item < end; item++)
        if (kind == COLLECTIVE_REDUCE || kind == COLLECTIVE_VOTE)
            give(item, op, total, taint);
}
