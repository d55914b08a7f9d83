// Records in a function's IR what its source says and LLVM's passes would lose.
#ifndef FENCELINE_ANNOTATE_H
#define FENCELINE_ANNOTATE_H

#include <llvm-c/Types.h>
#include <stdbool.h>

// Calls of these functions, plus a suffix, stand for a variable that has had no assignment. The
// first gives the value of a scalar or a vector; the second takes an array or a struct.
#define UNSET_FUNCTION "fenceline.unset"
#define FORGET_FUNCTION "fenceline.forget"

// The kind of metadata on a load that stands for an expression such as `p[i].x`, for which Clang
// loads the whole vector. It holds a bit for each lane that the expression does not name.
#define UNNAMED_LANES "fenceline.unnamed"

// `function` is as oclgrind_compile gave it. One that is `for_costs` only loses the marks of its
// declarations.
void annotate_function(LLVMValueRef function, bool for_costs);

#endif
