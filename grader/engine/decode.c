// Turns a kernel's instructions into operations; see decode.h.
#include "engine/decode.h"

#include <string.h>

#include "engine/oclgrind.h"

void decode_refuse(struct decoder *decoder, const char *format, ...)
{
    if (decoder->code->unsupported)
        return;
    va_list arguments;
    va_start(arguments, format);
    decoder->code->unsupported = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

void *decode_allocate(struct decoder *decoder, size_t bytes)
{
    void *const memory = g_malloc0(MAX(bytes, 1));
    g_ptr_array_add(decoder->code->owned, memory);
    return memory;
}

struct op *decode_emit(struct decoder *decoder, enum opcode code, uint32_t result,
                       const uint32_t *in, size_t count)
{
    // An operand that is absent reads as slot 0.
    uint32_t *const kept = decode_allocate(decoder, MAX(count, 3) * sizeof *in);
    for (size_t i = 0; i < count; i++)
        kept[i] = in[i];
    const struct op op = {
        .code = code,
        .result = result,
        .shape = g_array_index(decoder->shapes, struct shape, result),
        .from_bits = g_array_index(decoder->shapes, struct shape, kept[0]).bits,
        .in_count = count,
        .in = kept,
        .site = decoder->site,
    };
    g_array_append_val(decoder->ops, op);
    return &g_array_index(decoder->ops, struct op, decoder->ops->len - 1);
}

static void emit_address(struct decoder *decoder, uint32_t result, uint32_t pointer, uint32_t index,
                         uint64_t scale)
{
    struct op *const op = EMIT(decoder, OP_ADDRESS, result, pointer, index);
    op->number = scale;
    op->from_bits = g_array_index(decoder->shapes, struct shape, index).bits;
}

uint32_t decode_address(struct decoder *decoder, uint32_t pointer, uint32_t index, uint64_t scale)
{
    const uint32_t result = slot_of_number(decoder, 0);
    emit_address(decoder, result, pointer, index, scale);
    return result;
}

enum opcode decode_integer_opcode(LLVMOpcode opcode)
{
    static const struct {
        LLVMOpcode theirs;
        enum opcode ours;
    } pairs[] = {
        {LLVMAdd, OP_ADD},         {LLVMSub, OP_SUB},         {LLVMMul, OP_MUL},
        {LLVMUDiv, OP_UDIV},       {LLVMSDiv, OP_SDIV},       {LLVMURem, OP_UREM},
        {LLVMSRem, OP_SREM},       {LLVMShl, OP_SHL},         {LLVMLShr, OP_LSHR},
        {LLVMAShr, OP_ASHR},       {LLVMAnd, OP_AND},         {LLVMOr, OP_OR},
        {LLVMXor, OP_XOR},         {LLVMTrunc, OP_RESIZE},    {LLVMZExt, OP_RESIZE},
        {LLVMPtrToInt, OP_RESIZE}, {LLVMIntToPtr, OP_RESIZE}, {LLVMSExt, OP_SIGN_EXTEND},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (pairs[i].theirs == opcode)
            return pairs[i].ours;
    return OP_COMPUTE;
}

// An operation with the instruction's own result and operands.
static struct op *emit_like(struct decoder *decoder, enum opcode code, LLVMValueRef instruction)
{
    uint32_t in[3] = {0};
    const size_t count = MIN((size_t)LLVMGetNumOperands(instruction), G_N_ELEMENTS(in));
    for (size_t i = 0; i < count; i++)
        in[i] = slot_of_operand(decoder, instruction, i);
    return decode_emit(decoder, code, slot_of(decoder, instruction), in, count);
}

static void decode_comparison(struct decoder *decoder, LLVMValueRef instruction)
{
    static const struct {
        enum opcode code;
        bool swapped;
    } forms[] = {
        [LLVMIntEQ] = {OP_EQ},         [LLVMIntNE] = {OP_NE},   [LLVMIntUGT] = {OP_ULT, true},
        [LLVMIntUGE] = {OP_ULE, true}, [LLVMIntULT] = {OP_ULT}, [LLVMIntULE] = {OP_ULE},
        [LLVMIntSGT] = {OP_SLT, true}, [LLVMIntSLT] = {OP_SLT}, [LLVMIntSGE] = {OP_SLE, true},
        [LLVMIntSLE] = {OP_SLE},
    };
    const LLVMIntPredicate predicate = LLVMGetICmpPredicate(instruction);
    const bool swapped = forms[predicate].swapped;
    EMIT(decoder, forms[predicate].code, slot_of(decoder, instruction),
         slot_of_operand(decoder, instruction, swapped),
         slot_of_operand(decoder, instruction, !swapped));
}

static void decode_real(struct decoder *decoder, LLVMValueRef instruction, enum opcode if_single)
{
    const bool single = LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMFloatTypeKind;
    struct op *const op = emit_like(decoder, single ? if_single : OP_COMPUTE, instruction);
    if (op->code != OP_COMPUTE)
        return;
    struct formula *const formula = formula_of_instruction(instruction);
    g_ptr_array_add(decoder->code->formulas, formula);
    op->formula = formula;
}

static void decode_element_address(struct decoder *decoder, LLVMValueRef instruction)
{
    const uint32_t result = slot_of(decoder, instruction);
    uint32_t pointer = slot_of_operand(decoder, instruction, 0);
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
    uint64_t offset = 0, scale;
    for (int i = 1; i < LLVMGetNumOperands(instruction); i++) {
        const LLVMValueRef index = LLVMGetOperand(instruction, i);
        type = type_step(decoder, type, index, &offset, &scale);
        if (LLVMIsAConstantInt(index)) {
            offset += scale * LLVMConstIntGetSExtValue(index);
        } else {
            emit_address(decoder, result, pointer, slot_of(decoder, index), scale);
            pointer = result;
        }
    }
    if (offset != 0 || pointer != result)
        emit_address(decoder, result, pointer, slot_of_number(decoder, offset), 1);
}

static bool is_element_address(LLVMValueRef value)
{
    return LLVMIsAGetElementPtrInst(value) ||
           (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMGetElementPtr);
}

// An index can leave its row, or its member of a struct, and still be inside the variable.
static void check_indices(struct decoder *decoder, LLVMValueRef pointer)
{
    for (LLVMValueRef at = value_uncast(pointer);
         is_element_address(at) && LLVMGetNumOperands(at) > 1 && LLVMIsNull(LLVMGetOperand(at, 1));
         at = value_uncast(LLVMGetOperand(at, 0))) {
        const LLVMValueRef base = LLVMGetOperand(at, 0);
        const bool whole = LLVMIsAAllocaInst(base) || LLVMIsAGlobalVariable(base);
        LLVMTypeRef type = value_pointee(base);
        for (int i = 2; i < LLVMGetNumOperands(at); i++) {
            const LLVMValueRef index = LLVMGetOperand(at, i);
            const uint64_t length =
                LLVMGetTypeKind(type) == LLVMArrayTypeKind ? LLVMGetArrayLength(type) : 0;
            const bool safe = LLVMIsAConstantInt(index) && LLVMConstIntGetZExtValue(index) < length;
            if (length > 1 && !safe && !(whole && i == 2))
                EMIT(decoder, OP_INDEX, 0, slot_of(decoder, index), slot_of(decoder, pointer))
                    ->number = length;
            uint64_t offset = 0, scale;
            type = type_step(decoder, type, index, &offset, &scale);
        }
    }
}

static uint16_t unnamed_lanes(LLVMValueRef access)
{
    const LLVMValueRef node = LLVMGetMetadata(access, value_metadata_kind(access, UNNAMED_LANES));
    return node ? LLVMConstIntGetZExtValue(LLVMGetOperand(node, 0)) : 0;
}

// Oclgrind gives a store to one lane of a vector the lane's own alignment, wherever the vector is.
static bool is_in_packed_struct(LLVMValueRef pointer)
{
    for (; is_element_address(pointer); pointer = LLVMGetOperand(pointer, 0)) {
        const LLVMTypeRef type = value_pointee(LLVMGetOperand(pointer, 0));
        if (LLVMGetTypeKind(type) == LLVMStructTypeKind && LLVMIsPackedStruct(type))
            return true;
    }
    return false;
}

static void decode_access(struct decoder *decoder, LLVMValueRef instruction, bool store)
{
    const LLVMValueRef pointer = LLVMGetOperand(instruction, store);
    check_indices(decoder, pointer);
    struct op *const op = store ? EMIT(decoder, OP_STORE, 0, slot_of(decoder, pointer),
                                       slot_of_operand(decoder, instruction, 0))
                                : emit_like(decoder, OP_LOAD, instruction);
    op->number = store && is_in_packed_struct(pointer) ? 1 : MAX(LLVMGetAlignment(instruction), 1);
    op->unnamed_lanes = unnamed_lanes(instruction);
    op->is_volatile = LLVMGetVolatile(instruction);
}

static void decode_shuffle(struct decoder *decoder, LLVMValueRef instruction)
{
    const unsigned count = LLVMGetNumMaskElements(instruction);
    uint32_t *const lanes = decode_allocate(decoder, count * sizeof *lanes);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = LLVMGetMaskValue(instruction, i);
    emit_like(decoder, OP_SHUFFLE, instruction)->list = lanes;
}

// Each block leaves a phi's value in a second slot, so that the phis of a block change together.
static uint32_t incoming_slot(struct decoder *decoder, LLVMValueRef phi)
{
    if (!g_hash_table_contains(decoder->incoming_slots, phi))
        g_hash_table_insert(decoder->incoming_slots, phi,
                            GUINT_TO_POINTER(slot_new(decoder, LLVMTypeOf(phi))));
    return GPOINTER_TO_UINT(g_hash_table_lookup(decoder->incoming_slots, phi));
}

static void feed_phis(struct decoder *decoder, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    for (LLVMValueRef phi = LLVMGetFirstInstruction(to); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi))
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
            if (LLVMGetIncomingBlock(phi, i) == from)
                EMIT(decoder, OP_COPY, incoming_slot(decoder, phi),
                     slot_of(decoder, LLVMGetIncomingValue(phi, i)));
}

static void decode_branch(struct decoder *decoder, LLVMValueRef instruction)
{
    const unsigned count = LLVMGetNumSuccessors(instruction);
    const enum opcode code = LLVMIsASwitchInst(instruction) ? OP_SWITCH
                             : count == 2                   ? OP_BRANCH
                                                            : OP_JUMP;
    const unsigned in_count = code == OP_SWITCH ? count : count - 1;
    uint32_t *const targets = decode_allocate(decoder, count * sizeof *targets);
    g_autofree uint32_t *in = g_new(uint32_t, count);
    for (unsigned i = 0; i < count; i++) {
        const LLVMBasicBlockRef target = LLVMGetSuccessor(instruction, i);
        targets[i] = GPOINTER_TO_UINT(g_hash_table_lookup(decoder->blocks, target));
        feed_phis(decoder, LLVMGetInstructionParent(instruction), target);
        if (i < in_count)
            in[i] = slot_of_operand(decoder, instruction, 2 * i);
    }
    struct op *const op = decode_emit(decoder, code, 0, in, in_count);
    op->list = targets;
    op->list_count = count;
}

static void decode_other(struct decoder *decoder, LLVMValueRef instruction)
{
    const enum opcode code = decode_integer_opcode(LLVMGetInstructionOpcode(instruction));
    if (code != OP_COMPUTE)
        EMIT(decoder, code, slot_of(decoder, instruction), slot_of_operand(decoder, instruction, 0),
             slot_of_operand(decoder, instruction, LLVMGetNumOperands(instruction) - 1));
    else if (LLVMIsACastInst(instruction) || LLVMIsABinaryOperator(instruction) ||
             LLVMIsAUnaryOperator(instruction) || LLVMIsAFCmpInst(instruction))
        decode_real(decoder, instruction, OP_COMPUTE);
    else
        decode_refuse(decoder, "it uses an operation from outside OpenCL C");
}

static void decode_instruction(struct decoder *decoder, LLVMValueRef at)
{
    if (LLVMIsAAllocaInst(at) || value_uncast(at) != at)
        return;
    decode_locate(decoder, at);
    // clang-format off
    switch (LLVMGetInstructionOpcode(at)) {
    case LLVMICmp: decode_comparison(decoder, at); break;
    case LLVMFAdd: decode_real(decoder, at, OP_FADD); break;
    case LLVMFSub: decode_real(decoder, at, OP_FSUB); break;
    case LLVMFMul: decode_real(decoder, at, OP_FMUL); break;
    case LLVMSelect: emit_like(decoder, OP_SELECT, at); break;
    case LLVMFreeze: emit_like(decoder, OP_COPY, at); break;
    case LLVMBitCast: emit_like(decoder, OP_REINTERPRET, at); break;
    case LLVMExtractElement: emit_like(decoder, OP_EXTRACT, at); break;
    case LLVMInsertElement: emit_like(decoder, OP_INSERT, at); break;
    case LLVMShuffleVector: decode_shuffle(decoder, at); break;
    case LLVMGetElementPtr: decode_element_address(decoder, at); break;
    case LLVMLoad: decode_access(decoder, at, false); break;
    case LLVMStore: decode_access(decoder, at, true); break;
    case LLVMCall: decode_call(decoder, at); break;
    case LLVMPHI: EMIT(decoder, OP_COPY, slot_of(decoder, at), incoming_slot(decoder, at)); break;
    case LLVMBr: case LLVMSwitch: decode_branch(decoder, at); break;
    case LLVMRet: decode_emit(decoder, OP_RETURN, 0, NULL, 0); break;
    case LLVMUnreachable: decode_emit(decoder, OP_UNREACHABLE, 0, NULL, 0); break;
    default: decode_other(decoder, at);
    }
    // clang-format on
}

// Copies and casts cost a GPU nothing.
static void weigh(struct block *block, const struct op *op)
{
    const enum opcode code = op->code;
    if (code == OP_RESIZE || code == OP_SIGN_EXTEND || code == OP_JUMP ||
        (code >= OP_COPY && code <= OP_INDEX))
        return;
    block->instructions += code <= OP_SELECT ? op->shape.lanes : 1;
    if (code <= OP_COMPUTE)
        block->arithmetic += op->shape.lanes;
}

static void decode_blocks(struct decoder *decoder, LLVMValueRef function)
{
    struct code *const code = decoder->code;
    code->block_count = LLVMCountBasicBlocks(function);
    code->blocks = decode_allocate(decoder, code->block_count * sizeof *code->blocks);
    g_autofree LLVMBasicBlockRef *blocks = g_new(LLVMBasicBlockRef, code->block_count);
    LLVMGetBasicBlocks(function, blocks);
    for (size_t i = 0; i < code->block_count; i++)
        g_hash_table_insert(decoder->blocks, blocks[i], GSIZE_TO_POINTER(i));
    for (size_t i = 0; i < code->block_count && !code->unsupported; i++) {
        struct block *const block = &code->blocks[i];
        block->first = decoder->ops->len;
        for (LLVMValueRef at = LLVMGetFirstInstruction(blocks[i]); at;
             at = LLVMGetNextInstruction(at)) {
            decode_instruction(decoder, at);
            block->phis += LLVMIsAPHINode(at) != NULL;
        }
        block->last = decoder->ops->len - 1;
        for (size_t op = block->first; op < decoder->ops->len; op++)
            weigh(block, &g_array_index(decoder->ops, struct op, op));
    }
}

static void decode_parameters(struct decoder *decoder, LLVMValueRef function)
{
    struct code *const code = decoder->code;
    const unsigned by_value = LLVMGetEnumAttributeKindForName("byval", strlen("byval"));
    code->parameter_count = LLVMCountParams(function);
    code->parameters = decode_allocate(decoder, code->parameter_count * sizeof *code->parameters);
    for (unsigned i = 0; i < code->parameter_count; i++) {
        const LLVMValueRef value = LLVMGetParam(function, i);
        code->parameters[i].slot = slot_of(decoder, value);
        if (LLVMGetEnumAttributeAtIndex(function, i + 1, by_value))
            code->parameters[i].variable = variable_private(decoder, value);
        else if (LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind)
            code->parameters[i].element = type_size(decoder, value_pointee(value));
    }
}

// Ends a growing array, whose elements then last as long as the code.
static void *keep(struct code *code, GArray *array, size_t *count)
{
    *count = array->len;
    void *const elements = g_array_free(array, false);
    g_ptr_array_add(code->owned, elements);
    return elements;
}

struct code *decode_kernel(LLVMValueRef function, const struct program_facts *program)
{
    struct code *const code = g_new0(struct code, 1);
    code->owned = g_ptr_array_new_with_free_func(g_free);
    code->formulas = g_ptr_array_new_with_free_func(formula_free);
    struct decoder decoder = {
        .code = code,
        .program = program,
        .layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function)),
        .ops = g_array_new(false, true, sizeof(struct op)),
        .shapes = g_array_new(false, true, sizeof(struct shape)),
        .words = g_array_new(false, true, sizeof(uint64_t)),
        .variables = g_array_new(false, true, sizeof(struct variable)),
        .lines = g_array_new(false, true, sizeof(uint32_t)),
    };
    GHashTable **const tables[] = {&decoder.slots, &decoder.incoming_slots, &decoder.objects,
                                   &decoder.blocks, &decoder.sites};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = g_hash_table_new(NULL, NULL);

    slot_of_number(&decoder, 0); // slot 0 stands for no value
    decoder.site = decode_site(&decoder, LLVMGetDebugLocLine(function));
    variables_of_module(&decoder, LLVMGetGlobalParent(function));
    decode_parameters(&decoder, function);
    decode_blocks(&decoder, function);

    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(*tables[i]);
    code->ops = keep(code, decoder.ops, &code->op_count);
    code->shapes = keep(code, decoder.shapes, &code->slot_count);
    code->words = keep(code, decoder.words, &code->slot_count);
    code->variables = keep(code, decoder.variables, &code->variable_count);
    code->lines = keep(code, decoder.lines, &code->site_count);
    if (!code->unsupported) {
        loops_find(code);
        flow_trace(code);
    }
    return code;
}

void code_free(struct code *code)
{
    if (!code)
        return;
    g_ptr_array_unref(code->formulas);
    g_ptr_array_unref(code->owned);
    g_free(code->unsupported);
    g_free(code);
}
