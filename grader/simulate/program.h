// Programs. A cl_program is the driver's own, made from the source but never built there; what the
// simulator made of it is kept beside it. A program with no such record is *foreign*: it came from
// IL, built-in kernels or the driver's binary, or only the driver could compile it. Every call on
// a foreign program goes to the driver.
#ifndef FENCELINE_PROGRAM_H
#define FENCELINE_PROGRAM_H

#include <stdatomic.h>

#include "simulate/executable.h"

// A program's binary is a list of units, each a source with its headers inlined and its options.
// An executable has one; a library may have many.
#define UNITS_TYPE "a(ayay)"

struct program {
    cl_program handle;
    cl_context context;
    atomic_uint references;
    atomic_uint kernel_count; // each kernel also holds a reference
    bool from_source;         // not from a binary or a link
    cl_build_status status;
    char *options; // of the latest build, like `log`
    char *log;
    cl_program_binary_type type;
    GVariant *units;               // null while `type` is NONE
    struct executable *executable; // null unless built
};

// Null for a foreign program.
struct program *program_find(cl_program handle);

// A new program for a binary or a link to fill; null if the driver refuses.
struct program *program_without_source(cl_context context, cl_int *error);

// Drops the record, so that the program is foreign.
void program_disown(struct program *program);

cl_int program_retain(cl_program handle);
cl_int program_release(cl_program handle);

// Replaces the outcome of the latest build. Takes `log`, `executable` and a floating `units`.
void program_set_build(struct program *program, const char *options, char *log,
                       cl_program_binary_type type, GVariant *units, struct executable *executable);

// For g_free; null if the handle is no program.
char *program_source(cl_program handle);

// The context's devices, as an array of cl_device_id; null if it is no context.
GArray *context_devices(cl_context context);

// The first of them; `context` is valid.
cl_device_id context_device(cl_context context);

// Checks the device list of a call that builds for `context`, and that may be left out.
cl_int context_check_devices(cl_context context, cl_uint count, const cl_device_id *devices);

#endif
