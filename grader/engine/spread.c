// Which parts of a result hold no value, when some of its operands' do not; see unset.h.
#include "engine/unset.h"

static uint64_t bits_of(uint32_t taint)
{
    uint64_t bits = 0;
    for (unsigned byte = 0; byte < sizeof bits; byte++)
        bits |= (taint >> byte & 1) * (UINT64_C(0xff) << 8 * byte);
    return bits;
}

static uint32_t bytes_of(uint64_t bits)
{
    uint32_t bytes = 0;
    for (unsigned byte = 0; byte < sizeof bits; byte++)
        bytes |= (uint32_t)((bits >> 8 * byte & 0xff) != 0) << byte;
    return bytes;
}

// An integer, and which of its bits hold no value.
struct partial {
    uint64_t value, unset;
};

static uint64_t unset_bits(const struct op *op, struct partial a, struct partial b)
{
    const uint64_t either = a.unset | b.unset, both = a.unset & b.unset, carried = either | -either;
    // clang-format off
    switch (op->code) {
    case OP_AND: return both | (a.unset & b.value) | (b.unset & a.value);
    case OP_OR: return both | (a.unset & ~b.value) | (b.unset & ~a.value);
    case OP_XOR: return either;
    case OP_ADD: case OP_SUB: return carried;
    case OP_MUL: return (a.value | a.unset) && (b.value | b.unset) ? carried : 0;
    case OP_SHL: case OP_LSHR: case OP_ASHR:
        return b.unset ? UINT64_MAX : integer_apply(op->code, a.unset, b.value, op->from_bits);
    case OP_RESIZE: case OP_SIGN_EXTEND: return integer_apply(op->code, a.unset, 0, op->from_bits);
    default: return either ? UINT64_MAX : 0;
    }
    // clang-format on
}

uint32_t unset_integer(const struct op *op, uint64_t a, uint32_t a_taint, uint64_t b,
                       uint32_t b_taint)
{
    if (!(a_taint | b_taint))
        return 0;
    const uint64_t mask = integer_mask(op->from_bits);
    const uint64_t unset = unset_bits(op, (struct partial){a, bits_of(a_taint) & mask},
                                      (struct partial){b, bits_of(b_taint) & mask});
    return taint_in(taint_join(a_taint, b_taint), bytes_of(unset & integer_mask(op->shape.bits)));
}

static uint64_t lane_of(const struct run *run, const struct item *item, const struct op *op,
                        size_t index, size_t lane)
{
    return lane_get(&item->words[op->in[index]], lane_bytes(operand_shape(run, op, index)), lane);
}

// The lanes of operand `index` that a lane of the result depends on, one bit each.
static uint32_t lanes_needed(const struct run *run, const struct item *item, const struct op *op,
                             size_t index, size_t lane)
{
    enum { XYZ = 7 };
    const size_t width = operand_shape(run, op, index).lanes, last = op->in_count - 1;
    const uint32_t own = width > 1 && width == op->shape.lanes ? 1U << lane : ALL_LANES;
    if (op->number == MIX_ALL)
        return ALL_LANES;
    if (op->number == MIX_CROSS)
        return lane < 3 ? XYZ & ~own : 0;
    if (op->number == MIX_LANEWISE || index == last)
        return own;
    const uint64_t choice = lane_of(run, item, op, last, lane);
    if (op->number == MIX_SHUFFLE)
        return choice / width % last == index ? 1U << choice % width : 0;
    const uint64_t taken = (index ? choice : ~choice) & integer_mask(op->shape.bits);
    return width == 1 ? bytes_of(taken) : taken ? own : 0;
}

uint32_t unset_compute(const struct run *run, const struct item *item, const struct op *op)
{
    uint32_t taint = 0;
    for (size_t i = 0; i < op->in_count; i++) {
        const uint32_t own = item->taints[op->in[i]];
        for (size_t lane = 0; own && lane < op->shape.lanes; lane++)
            if (own & lanes_needed(run, item, op, i, lane))
                taint = taint_join(taint, taint_in(own, 1U << lane));
    }
    return op->shape.lanes > 1 ? taint : taint_everywhere(taint, op->shape);
}
