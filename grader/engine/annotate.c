// Marks unset variables and unnamed lanes; see annotate.h.
#include "engine/annotate.h"

#include <string.h>

#include "engine/decode.h"
#include "engine/oclgrind.h"

// `argument` may be null.
static LLVMValueRef call_marker(LLVMBuilderRef builder, const char *prefix, LLVMTypeRef result,
                                LLVMValueRef argument, const char *name)
{
    const LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
    LLVMTypeRef parameter = argument ? LLVMTypeOf(argument) : NULL;
    const LLVMTypeRef signature = LLVMFunctionType(result, &parameter, argument != NULL, false);
    g_autofree char *marker = g_strdup_printf("%s.%p", prefix, (void *)signature);
    LLVMValueRef callee = LLVMGetNamedFunction(module, marker);
    if (!callee)
        callee = LLVMAddFunction(module, marker, signature);
    return LLVMBuildCall2(builder, signature, callee, &argument, argument != NULL, name);
}

static bool is_aggregate(LLVMValueRef variable)
{
    const LLVMTypeKind kind = LLVMGetTypeKind(LLVMGetAllocatedType(variable));
    return kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind;
}

// mem2reg would give a variable that was never assigned any value that suited it.
static void mark_unset(LLVMBuilderRef builder, LLVMValueRef variable, LLVMValueRef before)
{
    const LLVMTypeRef type = LLVMGetAllocatedType(variable);
    g_autofree char *name = g_strconcat(value_name(variable), ".unset", NULL);
    LLVMPositionBuilderBefore(builder, before);
    if (is_aggregate(variable))
        call_marker(builder, FORGET_FUNCTION, LLVMVoidTypeInContext(LLVMGetTypeContext(type)),
                    variable, "");
    else
        LLVMBuildStore(builder, call_marker(builder, UNSET_FUNCTION, type, NULL, name), variable);
}

// A jump can pass over a declaration, and a function's result has none. The compiler's own
// variables have a dot in their names.
static void mark_entry(LLVMBuilderRef builder, LLVMValueRef function)
{
    const LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    LLVMValueRef first_step = first;
    while (LLVMIsAAllocaInst(first_step))
        first_step = LLVMGetNextInstruction(first_step);
    for (LLVMValueRef at = first; LLVMIsAAllocaInst(at); at = LLVMGetNextInstruction(at))
        if (!is_aggregate(at) && !strchr(value_name(at), '.'))
            mark_unset(builder, at, first_step);
}

// The lanes of `vector` that `user` takes, one bit each.
static uint32_t lanes_taken(LLVMValueRef user, LLVMValueRef vector)
{
    if (LLVMIsAExtractElementInst(user) && LLVMIsAConstantInt(LLVMGetOperand(user, 1)))
        return 1U << LLVMConstIntGetZExtValue(LLVMGetOperand(user, 1)) % MOST_LANES;
    if (!LLVMIsAShuffleVectorInst(user))
        return UINT16_MAX;
    const unsigned width = LLVMGetVectorSize(LLVMTypeOf(vector));
    uint32_t lanes = 0;
    for (unsigned i = 0; i < LLVMGetNumMaskElements(user); i++) {
        const int lane = LLVMGetMaskValue(user, i);
        if (lane >= 0 && LLVMGetOperand(user, lane / width) == vector)
            lanes |= 1U << lane % width;
    }
    return lanes;
}

// After mem2reg, a copy of a whole vector into a variable could look the same.
static void mark_unnamed_lanes(LLVMValueRef load)
{
    uint32_t named = 0;
    for (LLVMUseRef use = LLVMGetFirstUse(load); use; use = LLVMGetNextUse(use))
        named |= lanes_taken(LLVMGetUser(use), load);
    const uint32_t unnamed = ~named & ((1U << LLVMGetVectorSize(LLVMTypeOf(load))) - 1);
    if (!named || !unnamed)
        return;
    const LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(load));
    LLVMValueRef lanes = LLVMConstInt(LLVMInt16TypeInContext(context), unnamed, false);
    LLVMSetMetadata(load, value_metadata_kind(load, UNNAMED_LANES),
                    LLVMMDNodeInContext(context, &lanes, 1));
}

// A variable starts afresh each time that its declaration is reached, as on each turn of a loop.
static void mark_instruction(LLVMBuilderRef builder, LLVMValueRef at)
{
    const LLVMValueRef variable = LLVMIsAAllocaInst(oclgrind_declared(at));
    if (variable)
        mark_unset(builder, variable, at);
    else if (LLVMIsALoadInst(at) && LLVMGetTypeKind(LLVMTypeOf(at)) == LLVMVectorTypeKind)
        mark_unnamed_lanes(at);
}

void annotate_function(LLVMValueRef function, bool for_costs)
{
    const LLVMBuilderRef builder =
        LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(function)));
    if (!for_costs)
        mark_entry(builder, function);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef at = LLVMGetFirstInstruction(block), next; at; at = next) {
            next = LLVMGetNextInstruction(at);
            if (!for_costs)
                mark_instruction(builder, at);
            if (LLVMIsADbgInfoIntrinsic(at))
                LLVMInstructionEraseFromParent(at);
        }
    }
    LLVMDisposeBuilder(builder);
}
