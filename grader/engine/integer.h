// The integer operations of code.h, at any width up to 64 bits.
#ifndef FENCELINE_INTEGER_H
#define FENCELINE_INTEGER_H

#include "engine/code.h"

static inline uint64_t integer_mask(unsigned bits)
{
    return UINT64_MAX >> (64 - bits);
}

static inline int64_t integer_signed(uint64_t value, unsigned bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

// `a` and `b` are `bits` wide; the caller masks the result. Division by zero gives 0: OpenCL C
// leaves the value open, and forbids a trap.
__attribute__((always_inline)) static inline uint64_t integer_apply(enum opcode code, uint64_t a,
                                                                    uint64_t b, unsigned bits)
{
    const int64_t signed_a = integer_signed(a, bits), signed_b = integer_signed(b, bits);
    // clang-format off
    switch (code) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_UDIV: return b ? a / b : 0;
    case OP_SDIV: return signed_b == -1 ? -a : b ? (uint64_t)(signed_a / signed_b) : 0;
    case OP_UREM: return b ? a % b : 0;
    case OP_SREM: return signed_b == -1 || !b ? 0 : signed_a % signed_b;
    case OP_SHL: return a << (b % 64);
    case OP_LSHR: return a >> (b % 64);
    case OP_ASHR: return signed_a >> (b % 64);
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_EQ: return a == b;
    case OP_NE: return a != b;
    case OP_ULT: return a < b;
    case OP_ULE: return a <= b;
    case OP_SLT: return signed_a < signed_b;
    case OP_SLE: return signed_a <= signed_b;
    case OP_SIGN_EXTEND: return signed_a;
    default: return a;
    }
    // clang-format on
}

// Scatters the bits of a number, for hashes.
static inline uint64_t integer_mix(uint64_t value)
{
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    value = (value + 1) * golden;
    return (value ^ value >> 32) * golden;
}

#endif
