// Findings from what compilers print: gcc, the linker, and the OpenCL C compilers of drivers.
#ifndef FENCELINE_DIAGNOSTICS_H
#define FENCELINE_DIAGNOSTICS_H

#include "run/sources.h"

// The first error in gcc's or the linker's output.
struct finding *diagnose_c_error(const struct sources *sources, const char *log);

// gcc's first warning about one of the sources, or null.
struct finding *diagnose_c_warning(const struct sources *sources, const char *log);

// The first error in the build log of the OpenCL program with this id.
struct finding *diagnose_kernel_error(struct sources *sources, const char *program,
                                      const char *log);

#endif
