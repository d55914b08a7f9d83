// Turns each spelling of an atomic function into one OP_ATOMIC, and the collective functions, which
// combine values in the same ways, into OP_COLLECTIVE; see call.h.
#include <string.h>

#include "engine/call.h"

static enum atomic with_sign(enum atomic kind, char mangled_type)
{
    if (mangled_type != 'i' && mangled_type != 'l')
        return kind;
    return kind == ATOMIC_MIN ? ATOMIC_SIGNED_MIN : kind == ATOMIC_MAX ? ATOMIC_SIGNED_MAX : kind;
}

// The atomics of OpenCL C 1.x are relaxed, with the scope of the device.
void call_old_atomic(const struct call *call)
{
    struct decoder *const decoder = call->decoder;
    const bool compares = call->number == ATOMIC_COMPARE;
    const uint32_t relaxed = slot_of_number(decoder, ORDER_RELAXED);
    EMIT(decoder, OP_ATOMIC, result_slot(call), argument_slot(call, 0),
         argument_or(call, compares ? 2 : 1, 1), compares ? argument_slot(call, 1) : 0, relaxed,
         relaxed, slot_of_number(decoder, SCOPE_DEVICE))
        ->number = with_sign(call->number, call->overload[MAX(strlen(call->overload), 1) - 1]);
}

// The order is argument number `next`, and the scope follows it. Gives the old value's slot.
static uint32_t emit_atomic(const struct call *call, uint32_t value, uint32_t expected,
                            unsigned next)
{
    const char *const type = strstr(call->overload, "_Atomic");
    const bool returns_old = LLVMTypeOf(call->value) == value_pointee(argument(call, 0));
    const uint32_t old =
        returns_old ? result_slot(call) : slot_new(call->decoder, value_pointee(argument(call, 0)));
    const unsigned failure = expected ? next + 1 : next;
    EMIT(call->decoder, OP_ATOMIC, old, argument_slot(call, 0), value, expected,
         argument_or(call, next, ORDER_SEQ_CST), argument_or(call, failure, ORDER_SEQ_CST),
         argument_or(call, failure + 1, SCOPE_DEVICE))
        ->number = with_sign(call->number, type ? type[strlen("_Atomic")] : 0);
    return old;
}

void call_new_atomic(const struct call *call)
{
    const bool loads = call->number == ATOMIC_LOAD;
    emit_atomic(call, loads ? 0 : argument_slot(call, 1), 0, loads ? 1 : 2);
}

void call_compare_exchange(const struct call *call)
{
    const LLVMTypeRef type = value_pointee(argument(call, 1));
    const uint32_t place = argument_slot(call, 1), expected = slot_new(call->decoder, type);
    EMIT(call->decoder, OP_LOAD, expected, place)->number = 1;
    const uint32_t old = emit_atomic(call, argument_slot(call, 2), expected, 3);
    EMIT(call->decoder, OP_STORE, 0, place, old)->number = 1;
    EMIT(call->decoder, OP_EQ, result_slot(call), old, expected);
}

void call_atomic_flag(const struct call *call)
{
    const bool sets = call->number == ATOMIC_EXCHANGE;
    const uint32_t old = emit_atomic(call, slot_of_number(call->decoder, sets), 0, 1);
    if (sets)
        EMIT(call->decoder, OP_NE, result_slot(call), old, 0);
}

void call_collective(const struct call *call)
{
    const enum atomic kind = g_str_has_suffix(call->name, "_min")   ? ATOMIC_MIN
                             : g_str_has_suffix(call->name, "_max") ? ATOMIC_MAX
                             : g_str_has_suffix(call->name, "_all") ? ATOMIC_AND
                             : g_str_has_suffix(call->name, "_any") ? ATOMIC_OR
                                                                    : ATOMIC_ADD;
    emit_call(call, OP_COLLECTIVE)->number |= (uint64_t)with_sign(kind, call->overload[0])
                                              << COLLECTIVE_BITS;
}
