// Turns calls of OpenCL C's built-in functions into operations. Those that touch memory or other
// work-items are the engine's own; the rest go to Oclgrind.
#include <stdlib.h>
#include <string.h>

#include "engine/call.h"
#include "engine/oclgrind.h"

static void attach(const struct call *call, struct op *op, struct formula *formula)
{
    op->formula = formula;
    if (formula)
        g_ptr_array_add(call->decoder->code->formulas, formula);
    else
        decode_refuse(call->decoder, "it calls %s, which the simulator lacks", call->name);
}

static struct op *emit_formula(const struct call *call, enum opcode code)
{
    g_autofree LLVMTypeRef *types = g_new(LLVMTypeRef, call->count);
    for (unsigned i = 0; i < call->count; i++)
        types[i] = LLVMTypeOf(argument(call, i));
    struct op *const op = emit_call(call, code);
    attach(
        call, op,
        formula_of_call(call->name, call->overload, LLVMTypeOf(call->value), types, call->count));
    return op;
}

// Computes `result` from `operand` with one of the functions of oclgrind.h.
static void emit_helper(const struct call *call, const char *name, uint32_t result,
                        LLVMTypeRef result_type, uint32_t operand, LLVMTypeRef operand_type)
{
    attach(call, EMIT(call->decoder, OP_COMPUTE, result, operand),
           formula_of_call(name, call->name, result_type, &operand_type, 1));
}

static void ignore(const struct call *call)
{
    (void)call;
}

static void pass_on(const struct call *call)
{
    EMIT(call->decoder, OP_COPY, result_slot(call), argument_slot(call, 0));
}

static void unset(const struct call *call)
{
    if (!LLVMGetFirstUse(call->value))
        return;
    const char *const name = value_name(call->value);
    const size_t length = strcspn(name, ".");
    emit_call(call, OP_UNSET)->name =
        memcpy(decode_allocate(call->decoder, length + 1), name, length);
}

static void forget(const struct call *call)
{
    emit_call(call, OP_FORGET);
}

static void to_space(const struct call *call)
{
    emit_call(call, OP_SPACE);
}

static void fence_of_pointer(const struct call *call)
{
    struct decoder *const decoder = call->decoder;
    const uint32_t if_local = slot_of_number(decoder, 0);
    EMIT(decoder, OP_SPACE, if_local, argument_slot(call, 0))->number = SPACE_LOCAL;
    EMIT(decoder, OP_SELECT, result_slot(call), if_local, slot_of_number(decoder, 1 << FENCE_LOCAL),
         slot_of_number(decoder, 1 << FENCE_GLOBAL));
}

static void query(const struct call *call)
{
    emit_call(call, OP_QUERY);
}

static void multiply_add(const struct call *call)
{
    if (LLVMGetTypeKind(LLVMTypeOf(call->value)) == LLVMFloatTypeKind)
        emit_call(call, OP_FMAD);
    else
        emit_formula(call, OP_COMPUTE);
}

static void compute(const struct call *call)
{
    emit_formula(call, OP_COMPUTE);
}

static void select_lanes(const struct call *call)
{
    EMIT(call->decoder, OP_SELECT, result_slot(call), argument_slot(call, 2),
         argument_slot(call, 1), argument_slot(call, 0));
}

// Oclgrind would widen floats first, which moves their bits.
static void select_bits(const struct call *call)
{
    struct call as_integers = *call;
    as_integers.overload = "j";
    emit_formula(&as_integers, OP_COMPUTE);
}

// What Clang makes of __builtin_popcount and its like.
static void count_bits(const struct call *call)
{
    struct call standard = *call;
    standard.name = strstr(call->name, "ctpop")  ? "popcount"
                    : strstr(call->name, "ctlz") ? "clz"
                                                 : "ctz";
    emit_formula(&standard, OP_COMPUTE);
}

// Oclgrind rounds negative reals the wrong way for _rtp and _rtn, so they are made whole first.
static void convert_directed(const struct call *call)
{
    const LLVMTypeRef from = LLVMTypeOf(argument(call, 0));
    const bool real_result = strstr(call->name, "float") || strstr(call->name, "double");
    if (real_result || !strpbrk(call->overload, "fd")) {
        emit_formula(call, OP_COMPUTE)->number = MIX_LANEWISE;
        return;
    }
    const uint32_t whole = slot_new(call->decoder, from);
    emit_helper(call, call->number ? "ceil" : "floor", whole, from, argument_slot(call, 0), from);
    attach(call, EMIT(call->decoder, OP_COMPUTE, result_slot(call), whole),
           formula_of_call(call->name, call->overload, LLVMTypeOf(call->value), &from, 1));
}

static void two_results(const struct call *call)
{
    const LLVMValueRef pointer = argument(call, call->count - 1);
    const LLVMTypeRef type = value_pointee(pointer);
    const uint32_t second = slot_new(call->decoder, type);
    emit_formula(call, OP_COMPUTE);
    emit_helper(call, SECOND_RESULT, second, type, result_slot(call), LLVMTypeOf(call->value));
    EMIT(call->decoder, OP_STORE, 0, slot_of(call->decoder, pointer), second)->number =
        type_size(call->decoder, type);
}

static uint64_t alignment_of(const struct call *call, unsigned index)
{
    const unsigned align = LLVMGetEnumAttributeKindForName("align", strlen("align"));
    const LLVMAttributeRef alignment = LLVMGetCallSiteEnumAttribute(call->value, index + 1, align);
    return alignment ? LLVMGetEnumAttributeValue(alignment) : 1;
}

static void move_or_fill(const struct call *call)
{
    const struct padding *const padding =
        type_padding(call->decoder, value_pointee(value_uncast(argument(call, 0))));
    struct op *const op =
        EMIT(call->decoder, call->number, 0, argument_slot(call, 0), argument_slot(call, 1),
             argument_slot(call, 2), slot_of_number(call->decoder, alignment_of(call, 1)));
    op->number = alignment_of(call, 0);
    op->padding = padding;
}

// vloadn and vstoren, and their forms for halves.
static void vector_access(const struct call *call)
{
    struct decoder *const decoder = call->decoder;
    const bool store = call->number;
    const LLVMValueRef pointer = argument(call, call->count - 1);
    const LLVMTypeRef type = LLVMTypeOf(store ? argument(call, 0) : call->value);
    const unsigned lanes =
        LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
    const size_t element = type_size(decoder, value_pointee(pointer));
    const bool aligned = strstr(call->name, "a_half") != NULL;
    const size_t stride = element * (aligned && lanes == 3 ? 4 : lanes);
    const uint32_t address = decode_address(decoder, slot_of(decoder, pointer),
                                            argument_slot(call, call->count - 2), stride);

    const bool halves = strstr(call->name, "_half") != NULL;
    const LLVMTypeRef half = LLVMInt16TypeInContext(LLVMGetTypeContext(type));
    const LLVMTypeRef stored_type = lanes > 1 ? LLVMVectorType(half, lanes) : half;
    const uint32_t value = store ? argument_slot(call, 0) : result_slot(call);
    const uint32_t stored = halves ? slot_new(decoder, stored_type) : value;
    if (store && halves)
        emit_helper(call, TO_HALF, stored, stored_type, value, type);
    (store ? EMIT(decoder, OP_STORE, 0, address, stored) : EMIT(decoder, OP_LOAD, stored, address))
        ->number = aligned ? stride : element;
    if (!store && halves)
        emit_helper(call, FROM_HALF, value, type, stored, stored_type);
}

static void barrier(const struct call *call)
{
    EMIT(call->decoder, OP_BARRIER, 0, argument_slot(call, 0), argument_or(call, 1, SCOPE_GROUP));
}

static void fence(const struct call *call)
{
    EMIT(call->decoder, OP_FENCE, 0, argument_slot(call, 0), argument_or(call, 1, call->number),
         argument_or(call, 2, SCOPE_GROUP));
}

static void async_copy(const struct call *call)
{
    const LLVMTypeRef element = value_pointee(argument(call, 0));
    const uint32_t stride =
        call->number ? argument_slot(call, 3) : slot_of_number(call->decoder, 1);
    struct op *const op =
        EMIT(call->decoder, OP_ASYNC_COPY, result_slot(call), argument_slot(call, 0),
             argument_slot(call, 1), argument_slot(call, 2), stride,
             argument_slot(call, call->count - 1));
    op->number = type_size(call->decoder, element);
    op->padding = type_padding(call->decoder, element);
}

static void wait_for_copies(const struct call *call)
{
    EMIT(call->decoder, OP_WAIT, 0, argument_slot(call, 1), argument_slot(call, 0));
}

static void print(const struct call *call)
{
    emit_call(call, OP_PRINT);
}

static void pipe_function(const struct call *call)
{
    emit_call(call, strstr(call->name, "_group_") ? OP_GROUP_PIPE : OP_PIPE);
}

static void image(const struct call *call)
{
    struct op *const op = emit_formula(call, call->number);
    op->number = g_str_has_suffix(call->name, "ui") ? 'u' : call->name[strlen(call->name) - 1];
}

static void atomic_initialise(const struct call *call)
{
    emit_call(call, OP_STORE);
}

static const struct builtin {
    const char *pattern; // of g_pattern_match_simple
    void (*decode)(const struct call *call);
    uint64_t number;
} builtins[] = {
    {UNSET_FUNCTION "*", unset, 0},
    {FORGET_FUNCTION "*", forget, 0},
    {"__to_global", to_space, SPACE_GLOBAL},
    {"__to_local", to_space, SPACE_LOCAL},
    {"__to_private", to_space, SPACE_PRIVATE},
    {"get_fence", fence_of_pointer, 0},
    {"get_global_id", query, QUERY_GLOBAL_ID},
    {"get_local_id", query, QUERY_LOCAL_ID},
    {"get_group_id", query, QUERY_GROUP_ID},
    {"get_global_size", query, QUERY_GLOBAL_SIZE},
    {"get_local_size", query, QUERY_LOCAL_SIZE},
    {"get_enqueued_local_size", query, QUERY_ENQUEUED_SIZE},
    {"get_num_groups", query, QUERY_GROUPS},
    {"get_global_offset", query, QUERY_OFFSET},
    {"get_work_dim", query, QUERY_DIMENSIONS},
    {"get_global_linear_id", query, QUERY_GLOBAL_LINEAR_ID},
    {"get_local_linear_id", query, QUERY_LOCAL_LINEAR_ID},
    {"llvm.lifetime.*", ignore, 0},
    {"llvm.dbg.*", ignore, 0},
    {"llvm.assume", ignore, 0},
    {"llvm.experimental.noalias.*", ignore, 0},
    {"prefetch", ignore, 0},
    {"llvm.expect.*", pass_on, 0},
    {"__translate_sampler_initializer", pass_on, 0},
    {"llvm.fmuladd.*", multiply_add, 0},
    {"mad", multiply_add, 0},
    {"fma", multiply_add, 0},
    {"select", select_lanes, 0},
    {"bitselect", select_bits, MIX_BITSELECT},
    {"shuffle*", compute, MIX_SHUFFLE},
    {"cross", compute, MIX_CROSS},
    {"normalize", compute, MIX_ALL},
    {"fast_normalize", compute, MIX_ALL},
    {"llvm.ct*", count_bits, 0},
    {"convert_*_rtp", convert_directed, true},
    {"convert_*_rtn", convert_directed, false},
    {"fract", two_results, 0},
    {"frexp", two_results, 0},
    {"lgamma_r", two_results, 0},
    {"modf", two_results, 0},
    {"remquo", two_results, 0},
    {"sincos", two_results, 0},
    {"llvm.memcpy.*", move_or_fill, OP_MOVE},
    {"llvm.memmove.*", move_or_fill, OP_MOVE},
    {"llvm.memset.*", move_or_fill, OP_FILL},
    {"vload*", vector_access, false},
    {"vstore*", vector_access, true},
    {"barrier", barrier, 0},
    {"work_group_barrier", barrier, 0},
    {"work_group_broadcast", call_collective, COLLECTIVE_BROADCAST},
    {"work_group_all", call_collective, COLLECTIVE_VOTE},
    {"work_group_any", call_collective, COLLECTIVE_VOTE},
    {"work_group_reduce_???", call_collective, COLLECTIVE_REDUCE},
    {"work_group_scan_inclusive_???", call_collective, COLLECTIVE_INCLUSIVE},
    {"work_group_scan_exclusive_???", call_collective, COLLECTIVE_EXCLUSIVE},
    {"mem_fence", fence, ORDER_ACQ_REL},
    {"read_mem_fence", fence, ORDER_ACQUIRE},
    {"write_mem_fence", fence, ORDER_RELEASE},
    {"atomic_work_item_fence", fence, 0},
    {"async_work_group_copy", async_copy, false},
    {"async_work_group_strided_copy", async_copy, true},
    {"wait_group_events", wait_for_copies, 0},
    {"printf", print, 0},
    {"__fenceline_pipe_*reserve", pipe_function, PIPE_RESERVE},
    {"__fenceline_pipe_*commit", pipe_function, PIPE_COMMIT},
    {"__fenceline_pipe_slot_at", pipe_function, PIPE_SLOT_AT},
    {"__fenceline_pipe_next_slot", pipe_function, PIPE_NEXT_SLOT},
    {"__fenceline_pipe_status", pipe_function, PIPE_STATUS},
    {"__fenceline_pipe_packet_count", pipe_function, PIPE_PACKET_COUNT},
    {"__fenceline_pipe_capacity", pipe_function, PIPE_CAPACITY},
    {"read_image*", image, OP_IMAGE_READ},
    {"write_image*", image, OP_IMAGE_WRITE},
    {"get_image_*", image, OP_IMAGE_QUERY},
    {"atomic_init", atomic_initialise, 1},
    {"atomic_load*", call_new_atomic, ATOMIC_LOAD},
    {"atomic_store*", call_new_atomic, ATOMIC_STORE},
    {"atomic_exchange*", call_new_atomic, ATOMIC_EXCHANGE},
    {"atomic_fetch_add*", call_new_atomic, ATOMIC_ADD},
    {"atomic_fetch_sub*", call_new_atomic, ATOMIC_SUB},
    {"atomic_fetch_and*", call_new_atomic, ATOMIC_AND},
    {"atomic_fetch_or*", call_new_atomic, ATOMIC_OR},
    {"atomic_fetch_xor*", call_new_atomic, ATOMIC_XOR},
    {"atomic_fetch_min*", call_new_atomic, ATOMIC_MIN},
    {"atomic_fetch_max*", call_new_atomic, ATOMIC_MAX},
    {"atomic_compare_exchange_*", call_compare_exchange, ATOMIC_COMPARE},
    {"atomic_flag_test_and_set*", call_atomic_flag, ATOMIC_EXCHANGE},
    {"atomic_flag_clear*", call_atomic_flag, ATOMIC_STORE},
    {"atom*_add", call_old_atomic, ATOMIC_ADD},
    {"atom*_inc", call_old_atomic, ATOMIC_ADD},
    {"atom*_sub", call_old_atomic, ATOMIC_SUB},
    {"atom*_dec", call_old_atomic, ATOMIC_SUB},
    {"atom*_and", call_old_atomic, ATOMIC_AND},
    {"atom*_or", call_old_atomic, ATOMIC_OR},
    {"atom*_xor", call_old_atomic, ATOMIC_XOR},
    {"atom*_min", call_old_atomic, ATOMIC_MIN},
    {"atom*_max", call_old_atomic, ATOMIC_MAX},
    {"atom*_xchg", call_old_atomic, ATOMIC_EXCHANGE},
    {"atom*_cmpxchg", call_old_atomic, ATOMIC_COMPARE},
};

// A mangled name is _Z, the name's length, the name, and the types of the parameters.
static char *unmangle(const char *mangled, const char **overload)
{
    *overload = "";
    if (!g_str_has_prefix(mangled, "_Z"))
        return g_strdup(mangled);
    char *name;
    const size_t length = strtoul(mangled + strlen("_Z"), &name, 10);
    *overload = name + MIN(length, strlen(name));
    return g_strndup(name, *overload - name);
}

void decode_call(struct decoder *decoder, LLVMValueRef value)
{
    const LLVMValueRef callee = value_uncast(LLVMGetCalledValue(value));
    struct call call = {.decoder = decoder, .value = value, .count = LLVMGetNumArgOperands(value)};
    g_autofree char *name = unmangle(value_name(callee), &call.overload);
    call.name = name;
    if (!LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee)) {
        decode_refuse(decoder, "it has recursion, assembly, or calls that are too large to inline");
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++) {
        if (builtins[i].pattern[0] == name[0] &&
            g_pattern_match_simple(builtins[i].pattern, name)) {
            call.number = builtins[i].number;
            builtins[i].decode(&call);
            return;
        }
    }
    emit_formula(&call, OP_COMPUTE);
}
