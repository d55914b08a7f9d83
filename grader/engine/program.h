// A compiled program. Each kernel has two forms: the rules are checked on one that keeps every
// access and barrier of the source, and costs are counted on one that is optimised.
#ifndef FENCELINE_PROGRAM_H
#define FENCELINE_PROGRAM_H

#include "engine/decode.h"

struct engine_program {
    char *identity;
    unsigned kernel_count;
    struct engine_kernel *kernels;
    struct code **literal, **optimised; // by kernel
    LLVMModuleRef module, spare;        // `spare` is optimised when first wanted
    struct program_facts facts;
    GStringChunk *texts;
};

// The optimised form, or the literal one if the engine cannot run that.
const struct code *program_optimised(struct engine_program *program, unsigned kernel);

#endif
