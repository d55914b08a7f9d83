// What the engine asks of Oclgrind's C++ core: to compile OpenCL C, to describe kernels, and to
// work out floating-point and vector operations, built-in functions and image accesses.
#ifndef FENCELINE_OCLGRIND_H
#define FENCELINE_OCLGRIND_H

#include <glib.h>
#include <llvm-c/Types.h>

G_BEGIN_DECLS

#include "engine/engine.h"

// A module for LLVMDisposeModule, or null. Either way `*log` is set, for g_free.
LLVMModuleRef oclgrind_compile(const char *source, const char *options, char **log);

// The private variable whose declaration this instruction marks, or null.
LLVMValueRef oclgrind_declared(LLVMValueRef instruction);

// Fills in what the compiler says of a kernel and its parameters. Texts go into `texts`.
void oclgrind_describe(LLVMValueRef function, struct engine_kernel *kernel,
                       struct engine_parameter *parameters, GStringChunk *texts);

// An operation that Oclgrind can work out. Each is for formula_free, before its module goes.
struct formula;
struct formula *formula_of_instruction(LLVMValueRef instruction);

// Null if Oclgrind has no such function. `overload` is the mangled list of parameter types.
struct formula *formula_of_call(const char *name, const char *overload, LLVMTypeRef result,
                                const LLVMTypeRef *parameters, unsigned count);
void formula_free(void *freed);

// Functions that the engine adds to Oclgrind's. The second result is what the last function that
// takes a pointer, such as sincos, stored through it.
#define SECOND_RESULT "fenceline.second"
#define FROM_HALF "fenceline.from_half"
#define TO_HALF "fenceline.to_half" // its overload is the name of the vstore, for the rounding

// The image of an image function, which hears of each access to its bytes.
struct formula_image {
    const struct engine_memory *memory;
    uint32_t sampler;
    void (*touched)(struct formula_image *image, size_t offset, size_t size, bool write);
};

// The operands are words[slots[0]] and so on; `image` may be null. Gives null, or else why
// Oclgrind failed, for g_free.
char *formula_apply(const struct formula *applied, uint64_t *words, const uint32_t *slots,
                    void *result, struct formula_image *image);

G_END_DECLS

#endif
