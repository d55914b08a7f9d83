// A call of a built-in function, as it is being decoded.
#ifndef FENCELINE_CALL_H
#define FENCELINE_CALL_H

#include "engine/decode.h"

struct call {
    struct decoder *decoder;
    LLVMValueRef value;
    const char *name, *overload; // the two parts of a mangled name
    unsigned count;
    uint64_t number; // from the table in builtins.c
};

static inline LLVMValueRef argument(const struct call *call, unsigned index)
{
    return LLVMGetOperand(call->value, index);
}

static inline uint32_t argument_slot(const struct call *call, unsigned index)
{
    return index < call->count ? slot_of(call->decoder, argument(call, index)) : 0;
}

static inline uint32_t argument_or(const struct call *call, unsigned index, uint64_t otherwise)
{
    return index < call->count ? argument_slot(call, index)
                               : slot_of_number(call->decoder, otherwise);
}

static inline uint32_t result_slot(const struct call *call)
{
    return slot_of(call->decoder, call->value);
}

static inline struct op *emit_call(const struct call *call, enum opcode code)
{
    g_autofree uint32_t *in = g_new(uint32_t, call->count);
    for (unsigned i = 0; i < call->count; i++)
        in[i] = argument_slot(call, i);
    struct op *const op = decode_emit(call->decoder, code, result_slot(call), in, call->count);
    op->number = call->number;
    return op;
}

// The call's `number` is an enum atomic.
void call_atomic_flag(const struct call *call);
void call_compare_exchange(const struct call *call);
void call_new_atomic(const struct call *call);
void call_old_atomic(const struct call *call);

// The call's `number` is an enum collective.
void call_collective(const struct call *call);

#endif
