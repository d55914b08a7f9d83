// The operations that work on the lanes of vectors. Each lane keeps its own taint, so that a vector
// may be filled a part at a time.
#include "engine/unset.h"

struct lane {
    uint64_t value;
    uint32_t taint; // as of a scalar
};

static struct lane take(const struct run *run, const struct item *item, const struct op *op,
                        size_t index, uint64_t lane)
{
    const struct shape shape = operand_shape(run, op, index);
    const uint32_t taint = item->taints[op->in[index]];
    if (lane >= shape.lanes)
        return (struct lane){0};
    const bool unset = shape.lanes == 1 || (taint >> lane & 1);
    return (struct lane){lane_get(&item->words[op->in[index]], lane_bytes(shape), lane),
                         taint_in(taint, unset ? ALL_LANES : 0)};
}

static struct lane also_tainted(struct lane lane, uint32_t taint)
{
    return (struct lane){lane.value, taint_join(lane.taint, taint)};
}

static struct lane make_lane(const struct run *run, const struct item *item, const struct op *op,
                             size_t lane)
{
    const size_t width = operand_shape(run, op, 0).lanes;
    if (op->code == OP_EXTRACT)
        return also_tainted(take(run, item, op, 0, operand(item, op, 1)), item->taints[op->in[1]]);
    if (op->code == OP_INSERT)
        return lane == operand(item, op, 2) ? take(run, item, op, 1, 0)
                                            : take(run, item, op, 0, lane);
    if (op->code == OP_SHUFFLE)
        return op->list[lane] < width ? take(run, item, op, 0, op->list[lane])
                                      : take(run, item, op, 1, op->list[lane] - width);
    const struct lane a = take(run, item, op, 0, lane), b = take(run, item, op, 1, lane);
    if (op->code == OP_SELECT)
        return also_tainted(a.value >> (op->from_bits - 1) & 1 ? b : take(run, item, op, 2, lane),
                            a.taint);
    const uint64_t mask = integer_mask(op->from_bits); // Oclgrind's "true" fills a whole byte
    return (struct lane){integer_apply(op->code, a.value & mask, b.value & mask, op->from_bits),
                         unset_integer(op, a.value & mask, a.taint, b.value & mask, b.taint)};
}

static void reinterpret(const struct run *run, struct item *item, const struct op *op)
{
    const struct shape from = operand_shape(run, op, 0);
    const uint32_t taint = item->taints[op->in[0]];
    uint32_t lanes = 0;
    for (size_t byte = 0; taint && byte < shape_bytes(from); byte++)
        lanes |= (taint >> (byte / taint_grain(from)) & 1) << (byte / taint_grain(op->shape));
    item->taints[op->result] = taint_in(taint, lanes);
    memcpy(&item->words[op->result], &item->words[op->in[0]], shape_bytes(op->shape));
}

void vector_step(struct run *run, struct item *item, const struct op *op)
{
    if (op->code == OP_REINTERPRET) {
        reinterpret(run, item, op);
        return;
    }
    uint32_t taint = 0;
    for (size_t i = 0; i < op->shape.lanes; i++) {
        const struct lane lane = make_lane(run, item, op, i);
        lane_set(&item->words[op->result], lane_bytes(op->shape), i,
                 lane.value & integer_mask(op->shape.bits));
        taint = taint_join(taint, taint_in(lane.taint, 1U << i));
    }
    item->taints[op->result] = op->shape.lanes > 1 ? taint : taint_everywhere(taint, op->shape);
}
