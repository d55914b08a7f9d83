// Carries out an atomic operation, and tells the checks what it read, wrote and ordered.
#include "engine/hand_off.h"
#include "engine/memory.h"
#include "engine/races.h"
#include "engine/report.h"
#include "engine/unset.h"
#include "engine/waiting.h"

uint64_t atomic_updated(enum atomic kind, uint64_t old, uint64_t value, unsigned bits)
{
    const bool less = integer_signed(value, bits) < integer_signed(old, bits);
    // clang-format off
    switch (kind) {
    case ATOMIC_ADD: return old + value;
    case ATOMIC_SUB: return old - value;
    case ATOMIC_AND: return old & value;
    case ATOMIC_OR: return old | value;
    case ATOMIC_XOR: return old ^ value;
    case ATOMIC_MIN: return MIN(old, value);
    case ATOMIC_MAX: return MAX(old, value);
    case ATOMIC_SIGNED_MIN: return less ? value : old;
    case ATOMIC_SIGNED_MAX: return less ? old : value;
    default: return value;
    }
    // clang-format on
}

static void forbid_order(struct run *run, const struct op *op, const char *what,
                         const char *instead)
{
    REPORT(run, "hand-off-order", "%s", what);
    MARK(run, op, "this order is undefined here");
    news_note(run->finding, "use %s, memory_order_relaxed or memory_order_seq_cst", instead);
}

// A compiler accepts any order and scope for any atomic.
static void check_arguments(struct run *run, const struct item *item, const struct op *op)
{
    const bool compares = op->number == ATOMIC_COMPARE;
    const uint64_t order = operand(item, op, compares ? AT_FAILURE_ORDER : AT_ORDER);
    const bool releases = order != ORDER_SEQ_CST && order_releases(order);
    if (op->number == ATOMIC_STORE && order != ORDER_SEQ_CST && order_acquires(order)) {
        forbid_order(run, op, "an atomic store cannot acquire", "memory_order_release");
    } else if (op->number == ATOMIC_LOAD && releases) {
        forbid_order(run, op, "an atomic load cannot release", "memory_order_acquire");
    } else if (compares && releases) {
        forbid_order(run, op, "a compare-and-swap that fails cannot release",
                     "memory_order_acquire");
    } else if (operand(item, op, AT_SCOPE) == SCOPE_ITEM) {
        REPORT(run, "hand-off-scope", "an atomic cannot have memory_scope_work_item");
        MARK(run, op, "this is atomic for no other work-item");
        news_note(run->finding, "use memory_scope_work_group or memory_scope_device");
    }
}

static void synchronise(struct run *run, struct item *item, const struct op *op,
                        const struct place *place, bool reads, bool writes)
{
    const bool failed = op->number == ATOMIC_COMPARE && !writes;
    const uint64_t order = operand(item, op, failed ? AT_FAILURE_ORDER : AT_ORDER);
    const enum reach reach = order_reach(operand(item, op, AT_SCOPE));
    const bool narrow = reach != REACH_DEVICE && place->object->space != SPACE_LOCAL;
    races_access(run, item, op, place,
                 (writes ? ACCESS_ATOMIC_WRITE : ACCESS_ATOMIC_READ) |
                     (narrow ? ACCESS_NARROW : 0));
    if (reads)
        order_read(run, item, place, order, reach);
    if (writes)
        order_write(run, item, place, order, reach, reads);
    if (place->object->space == SPACE_GLOBAL)
        hand_off_atomic(run, item, op, place, order, reach, writes);
    run->now++;
}

void atomic_step(struct run *run, struct item *item, const struct op *op)
{
    const enum atomic kind = op->number;
    const size_t size = shape_bytes(op->shape);
    const bool reads = kind != ATOMIC_STORE, replaces = !reads || kind == ATOMIC_EXCHANGE;
    const enum use use = (reads ? USE_READ : 0) | (kind != ATOMIC_LOAD ? USE_WRITE : 0);
    uint64_t *const old = &item->words[op->result];
    struct place place;
    *old = item->taints[op->result] = 0;
    if (!memory_find(run, item, op, AT_POINTER, 0, size, size, use, &place))
        return;
    if (op->steers)
        waiting_poll(run, item, op, &place);
    memcpy(old, place.bytes, size);
    const uint32_t taint = reads ? unset_load(run, item, op, &place, 1) : 0;
    const bool writes =
        kind == ATOMIC_COMPARE ? *old == operand(item, op, AT_EXPECTED) : kind != ATOMIC_LOAD;
    if (report_wanted(run))
        check_arguments(run, item, op);
    if (run->checking)
        synchronise(run, item, op, &place, reads, writes);
    if (writes) {
        const uint64_t value =
            atomic_updated(kind, *old, operand(item, op, AT_VALUE), op->shape.bits);
        const uint32_t left = taint_join(replaces ? 0 : taint, item->taints[op->in[AT_VALUE]]);
        unset_store(run, item, op, &place, 1, taint_everywhere(left, op->shape));
        if (run->code->polls)
            waiting_write(run, item, op, &place, value);
        memcpy(place.bytes, &value, size);
    }
    item->taints[op->result] = taint;
    const bool local = place.object->space == SPACE_LOCAL;
    run_count(run, op, local ? COUNT_local_atomics : COUNT_global_atomics, 1);
    memory_note_total(run, &place);
    if (kind != ATOMIC_COMPARE)
        memory_spoil_read(run, old, op->shape, &place);
    if (op->steers)
        waiting_steer(item, op);
}
