// Turns the LLVM IR of one kernel into a struct code. decode.c takes the instructions, values.c
// the types, constants and variables, and builtins.c the calls of OpenCL C's built-in functions.
#ifndef FENCELINE_DECODE_H
#define FENCELINE_DECODE_H

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include "engine/annotate.h"
#include "engine/code.h"

#define RUNTIME_FILE "fenceline-runtime" // see engine_build

// What the kernels of one program share.
struct program_facts {
    GHashTable *own_files; // the names by which the source's own lines go
    GPtrArray *storage;    // by module variable: its bytes, once a kernel has been decoded
};

// `function` has had its calls inlined. The result is for code_free, and may be `unsupported`.
struct code *decode_kernel(LLVMValueRef function, const struct program_facts *program);

struct decoder {
    struct code *code;
    const struct program_facts *program;
    LLVMTargetDataRef layout;
    GHashTable *slots, *incoming_slots, *objects, *blocks, *sites; // to numbers
    GArray *ops, *shapes, *words, *variables, *lines;
    uint32_t site; // of the instruction in hand
};

// Records why the kernel cannot run. Decoding goes on, to no purpose but without harm.
void decode_refuse(struct decoder *decoder, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Zeroed memory that lasts as long as the code.
void *decode_allocate(struct decoder *decoder, size_t bytes);

// Appends an operation. The pointer is good until the next one.
struct op *decode_emit(struct decoder *decoder, enum opcode code, uint32_t result,
                       const uint32_t *in, size_t count);
#define EMIT(decoder, code, result, ...)                                                           \
    decode_emit(decoder, code, result, (const uint32_t[]){__VA_ARGS__},                            \
                sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

// The slot of `pointer` plus index * scale.
uint32_t decode_address(struct decoder *decoder, uint32_t pointer, uint32_t index, uint64_t scale);

// The operation for an integer instruction of LLVM's, or OP_COMPUTE.
enum opcode decode_integer_opcode(LLVMOpcode opcode);

void decode_call(struct decoder *decoder, LLVMValueRef value);

// Sets the decoder's `site` for an instruction.
void decode_locate(struct decoder *decoder, LLVMValueRef instruction);
uint32_t decode_site(struct decoder *decoder, uint32_t line);

const char *value_name(LLVMValueRef value);
unsigned value_metadata_kind(LLVMValueRef value, const char *name);
LLVMTypeRef value_pointee(LLVMValueRef pointer);
LLVMValueRef value_uncast(LLVMValueRef value);
size_t type_size(const struct decoder *decoder, LLVMTypeRef type);
const struct padding *type_padding(struct decoder *decoder, LLVMTypeRef type);

// The type that index number `position` (from 1) of an address computation leads to. Adds a
// member's offset to `*offset`, or sets `*scale` to what the index is multiplied by.
LLVMTypeRef type_step(const struct decoder *decoder, LLVMTypeRef type, LLVMValueRef index,
                      uint64_t *offset, uint64_t *scale);

uint32_t slot_new(struct decoder *decoder, LLVMTypeRef type);
uint32_t slot_of(struct decoder *decoder, LLVMValueRef value);
uint32_t slot_of_operand(struct decoder *decoder, LLVMValueRef user, unsigned operand);
uint32_t slot_of_number(struct decoder *decoder, uint64_t number);

void variables_of_module(struct decoder *decoder, LLVMModuleRef module);

// Makes `pointer` the address of a new private variable, and gives its object number.
size_t variable_private(struct decoder *decoder, LLVMValueRef pointer);

#endif
