// Compiles C programs with the system's gcc.
#ifndef FENCELINE_COMPILE_H
#define FENCELINE_COMPILE_H

#include "core/result.h"
#include "run/process.h"
#include "run/sources.h"

enum flavour {
    FLAVOUR_SANITIZED, // ASan, UBSan and the strict layer's hooks
    FLAVOUR_PLAIN,     // optimised
    FLAVOUR_DEBUG,     // for gdb
    FLAVOUR_JUDGE,     // a lab's judge, to be loaded into the grader
};

// Starts compiling `files` (absolute paths; the list ends with null) into `output`. With a
// `confinement`, which may be null, the files are in `folder`, which outlasts the compiler.
struct process *compile_confined(enum flavour flavour, const char *const *files, const char *output,
                                 const struct confinement *confinement, const char *folder,
                                 GError **error);
struct process *compile_start(enum flavour flavour, const char *const *files, const char *output,
                              GError **error);

// Waits for the compiler. Its first error, or else its first warning, is added to `result`.
bool compile_finish(struct process *compiler, const struct sources *sources, struct result *result);

#endif
