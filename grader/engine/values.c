// Gives LLVM's values their slots, and lays out constants and variables; see decode.h.
#include <string.h>

#include "engine/decode.h"
#include "engine/integer.h"

enum { LARGEST_VARIABLE = 1 << 28 };

const char *value_name(LLVMValueRef value)
{
    size_t length;
    return LLVMGetValueName2(value, &length);
}

unsigned value_metadata_kind(LLVMValueRef value, const char *name)
{
    return LLVMGetMDKindIDInContext(LLVMGetTypeContext(LLVMTypeOf(value)), name, strlen(name));
}

LLVMTypeRef value_pointee(LLVMValueRef pointer)
{
    return LLVMGetElementType(LLVMTypeOf(pointer));
}

static bool is_kind(LLVMTypeRef type, LLVMTypeKind kind)
{
    return LLVMGetTypeKind(type) == kind;
}

// A pointer is the same number whatever its type and address space.
LLVMValueRef value_uncast(LLVMValueRef value)
{
    while (is_kind(LLVMTypeOf(value), LLVMPointerTypeKind)) {
        const LLVMOpcode opcode = LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value)
                                                             : LLVMGetInstructionOpcode(value);
        if (opcode != LLVMBitCast && opcode != LLVMAddrSpaceCast)
            break;
        value = LLVMGetOperand(value, 0);
    }
    return value;
}

size_t type_size(const struct decoder *decoder, LLVMTypeRef type)
{
    return LLVMTypeIsSized(type) ? LLVMABISizeOfType(decoder->layout, type) : 0;
}

LLVMTypeRef type_step(const struct decoder *decoder, LLVMTypeRef type, LLVMValueRef index,
                      uint64_t *offset, uint64_t *scale)
{
    if (is_kind(type, LLVMStructTypeKind)) {
        const unsigned member = LLVMConstIntGetZExtValue(index);
        *offset += LLVMOffsetOfElement(decoder->layout, type, member);
        *scale = 0;
        return LLVMStructGetTypeAtIndex(type, member);
    }
    *scale = type_size(decoder, LLVMGetElementType(type));
    return LLVMGetElementType(type);
}

// Unions, and arrays of bytes, which is how Clang spells padding of its own, may be partly set.
static void clear_members(const struct decoder *decoder, LLVMTypeRef type, bool *padding)
{
    if (is_kind(type, LLVMStructTypeKind)) {
        const char *const name = LLVMGetStructName(type);
        if (name && g_str_has_prefix(name, "union."))
            return;
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            clear_members(decoder, LLVMStructGetTypeAtIndex(type, i),
                          padding + LLVMOffsetOfElement(decoder->layout, type, i));
    } else if (is_kind(type, LLVMArrayTypeKind)) {
        const size_t element = type_size(decoder, LLVMGetElementType(type));
        for (unsigned i = 0; element > 1 && i < LLVMGetArrayLength(type); i++)
            clear_members(decoder, LLVMGetElementType(type), padding + i * element);
    } else {
        memset(padding, false, LLVMStoreSizeOfType(decoder->layout, type));
    }
}

const struct padding *type_padding(struct decoder *decoder, LLVMTypeRef type)
{
    const size_t size = type_size(decoder, type);
    if (size == 0 || size > LARGEST_VARIABLE)
        return NULL;
    struct padding *const padding = decode_allocate(decoder, sizeof *padding + size);
    padding->size = size;
    memset(padding->bytes, true, size);
    clear_members(decoder, type, padding->bytes);
    return padding;
}

static struct shape shape_of(struct decoder *decoder, LLVMTypeRef type)
{
    const bool vector = is_kind(type, LLVMVectorTypeKind);
    const unsigned lanes = vector ? LLVMGetVectorSize(type) : 1;
    const LLVMTypeRef lane = vector ? LLVMGetElementType(type) : type;
    const bool real = is_kind(lane, LLVMFloatTypeKind) || is_kind(lane, LLVMDoubleTypeKind);
    const bool pointer = is_kind(lane, LLVMPointerTypeKind);
    if ((real || pointer || is_kind(lane, LLVMIntegerTypeKind)) && lanes <= MOST_LANES) {
        const size_t bits = LLVMSizeOfTypeInBits(decoder->layout, lane);
        if (bits <= 64)
            return (struct shape){bits, lanes, real, pointer};
    }
    char *const text = LLVMPrintTypeToString(type);
    decode_refuse(decoder, "it has a value of type %s", text);
    LLVMDisposeMessage(text);
    return (struct shape){.bits = 64, .lanes = 1};
}

static uint32_t slot_shaped(struct decoder *decoder, struct shape shape)
{
    const uint32_t slot = decoder->words->len;
    g_array_set_size(decoder->words, slot + shape_words(shape));
    g_array_set_size(decoder->shapes, slot + shape_words(shape));
    g_array_index(decoder->shapes, struct shape, slot) = shape;
    return slot;
}

uint32_t slot_new(struct decoder *decoder, LLVMTypeRef type)
{
    return is_kind(type, LLVMVoidTypeKind) ? 0 : slot_shaped(decoder, shape_of(decoder, type));
}

uint32_t slot_of_number(struct decoder *decoder, uint64_t number)
{
    const uint32_t slot = slot_shaped(decoder, (struct shape){.bits = 64, .lanes = 1});
    g_array_index(decoder->words, uint64_t, slot) = number;
    return slot;
}

static uint64_t scalar_constant(struct decoder *decoder, LLVMValueRef constant);

static uint64_t constant_address(struct decoder *decoder, LLVMValueRef expression)
{
    uint64_t address = scalar_constant(decoder, LLVMGetOperand(expression, 0)), scale;
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(expression, 0));
    for (int i = 1; i < LLVMGetNumOperands(expression); i++) {
        const LLVMValueRef index = LLVMGetOperand(expression, i);
        type = type_step(decoder, type, index, &address, &scale);
        address += scale * integer_signed(scalar_constant(decoder, index),
                                          shape_of(decoder, LLVMTypeOf(index)).bits);
    }
    return address;
}

static uint64_t constant_expression(struct decoder *decoder, LLVMValueRef expression)
{
    if (LLVMGetConstOpcode(expression) == LLVMGetElementPtr)
        return constant_address(decoder, expression);
    const enum opcode code = decode_integer_opcode(LLVMGetConstOpcode(expression));
    if (code == OP_COMPUTE) {
        decode_refuse(decoder, "it has an unusual constant expression");
        return 0;
    }
    const LLVMValueRef a = LLVMGetOperand(expression, 0);
    const LLVMValueRef b = LLVMGetOperand(expression, LLVMGetNumOperands(expression) - 1);
    return integer_apply(code, scalar_constant(decoder, a), scalar_constant(decoder, b),
                         shape_of(decoder, LLVMTypeOf(a)).bits) &
           integer_mask(shape_of(decoder, LLVMTypeOf(expression)).bits);
}

static uint64_t scalar_constant(struct decoder *decoder, LLVMValueRef constant)
{
    constant = value_uncast(constant);
    if (LLVMIsAConstantInt(constant))
        return LLVMConstIntGetZExtValue(constant);
    if (LLVMIsAConstantFP(constant)) {
        const LLVMTypeRef type = LLVMTypeOf(constant);
        const LLVMTypeRef bits = LLVMIntTypeInContext(LLVMGetTypeContext(type),
                                                      LLVMSizeOfTypeInBits(decoder->layout, type));
        return LLVMConstIntGetZExtValue(LLVMConstBitCast(constant, bits));
    }
    if (LLVMIsAConstantExpr(constant))
        return constant_expression(decoder, constant);
    const size_t object = GPOINTER_TO_SIZE(g_hash_table_lookup(decoder->objects, constant));
    if (object)
        g_array_index(decoder->variables, struct variable, object - 1).used = true;
    else if (!LLVMIsNull(constant) && !LLVMIsUndef(constant))
        decode_refuse(decoder, "it takes the address of a function or block");
    return object_address(object);
}

// `bytes` start as zeros.
static void write_constant(struct decoder *decoder, LLVMValueRef constant, unsigned char *bytes)
{
    const LLVMTypeRef type = LLVMTypeOf(constant);
    const bool is_struct = is_kind(type, LLVMStructTypeKind);
    const bool packed = LLVMIsAConstantDataSequential(constant) != NULL;
    if (LLVMIsNull(constant) || LLVMIsUndef(constant))
        return;
    if (!packed && !is_struct && !LLVMIsAConstantArray(constant) &&
        !LLVMIsAConstantVector(constant)) {
        const uint64_t value = scalar_constant(decoder, constant);
        memcpy(bytes, &value, MIN(sizeof value, LLVMStoreSizeOfType(decoder->layout, type)));
        return;
    }
    const unsigned count = is_struct                          ? LLVMCountStructElementTypes(type)
                           : is_kind(type, LLVMArrayTypeKind) ? LLVMGetArrayLength(type)
                                                              : LLVMGetVectorSize(type);
    for (unsigned i = 0; i < count; i++) {
        const size_t offset = is_struct ? LLVMOffsetOfElement(decoder->layout, type, i)
                                        : i * type_size(decoder, LLVMGetElementType(type));
        write_constant(decoder,
                       packed ? LLVMGetElementAsConstant(constant, i) : LLVMGetOperand(constant, i),
                       bytes + offset);
    }
}

uint32_t slot_of(struct decoder *decoder, LLVMValueRef value)
{
    value = value_uncast(value);
    uint32_t slot = GPOINTER_TO_UINT(g_hash_table_lookup(decoder->slots, value));
    if (slot)
        return slot;
    slot = slot_new(decoder, LLVMTypeOf(value));
    g_hash_table_insert(decoder->slots, value, GUINT_TO_POINTER(slot));
    uint64_t *const words = &g_array_index(decoder->words, uint64_t, slot);
    if (LLVMIsAConstant(value) && !decoder->code->unsupported)
        write_constant(decoder, value, (unsigned char *)words);
    else if (LLVMIsAAllocaInst(value))
        *words = object_address(variable_private(decoder, value));
    return slot;
}

uint32_t slot_of_operand(struct decoder *decoder, LLVMValueRef user, unsigned operand)
{
    return slot_of(decoder, LLVMGetOperand(user, operand));
}

// `name` is LLVM's: a dot ends it.
static size_t add_variable(struct decoder *decoder, const char *name, enum space space,
                           LLVMTypeRef type)
{
    const size_t length = strcspn(name, ".");
    struct variable variable = {
        .name = length ? memcpy(decode_allocate(decoder, length + 1), name, length) : "a temporary",
        .space = space,
        .size = type_size(decoder, type),
    };
    for (unsigned depth = 0; is_kind(type, LLVMArrayTypeKind); depth++) {
        variable.columns = depth == 1 ? LLVMGetArrayLength(type) : 0;
        type = LLVMGetElementType(type);
        variable.element = type_size(decoder, type);
    }
    if (variable.size > LARGEST_VARIABLE || decoder->variables->len >= MOST_OBJECTS / 2) {
        decode_refuse(decoder, "its variables are too large or too many");
        variable.size = 0;
    }
    g_array_append_val(decoder->variables, variable);
    return decoder->variables->len;
}

size_t variable_private(struct decoder *decoder, LLVMValueRef pointer)
{
    return add_variable(decoder, value_name(pointer), SPACE_PRIVATE, value_pointee(pointer));
}

void variables_of_module(struct decoder *decoder, LLVMModuleRef module)
{
    for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at)) {
        const unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(at));
        const char *const name = value_name(at), *const dot = strchr(name, '.'); // kernel.variable
        const size_t object = add_variable(decoder, dot ? dot + 1 : name,
                                           space ? space : SPACE_CONSTANT, value_pointee(at));
        g_hash_table_insert(decoder->objects, at, GSIZE_TO_POINTER(object));
    }
    GPtrArray *const storage = decoder->program->storage;
    size_t index = 0;
    for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at), index++) {
        struct variable *const variable =
            &g_array_index(decoder->variables, struct variable, index);
        if (LLVMIsDeclaration(at) && LLVMGetFirstUse(at))
            decode_refuse(decoder, "nothing defines the variable %s", value_name(at));
        if (index == storage->len) {
            g_ptr_array_add(storage, g_malloc0(variable->size));
            if (LLVMGetInitializer(at) && variable->size > 0)
                write_constant(decoder, LLVMGetInitializer(at), storage->pdata[index]);
        }
        variable->bytes = storage->pdata[index];
    }
}
