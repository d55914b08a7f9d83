// `fenceline check`: any OpenCL program under the host and kernel checks.
#ifndef FENCELINE_CHECK_H
#define FENCELINE_CHECK_H

#include "run/session.h"

struct check_options {
    const char *const *argv; // a .c file or an executable, then its arguments
    const char *device;      // or null
    enum scrutiny scrutiny;  // the most that is wanted; kernels are checked only on PoCL
    enum output_use output;
    bool cost, trace;
    unsigned wave;  // or 0
    double seconds; // the deadline, or 0 for none
    guint64 seed;
};

// Null, with an error, only for wrong usage.
struct result *check_program(const struct check_options *options, GError **error);

#endif
