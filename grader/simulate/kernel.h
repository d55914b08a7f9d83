// Kernels. A cl_kernel is a pointer to a struct kernel, which the driver never sees.
#ifndef FENCELINE_KERNEL_H
#define FENCELINE_KERNEL_H

#include "simulate/program.h"

struct argument {
    enum { UNSET, SET_VALUE, SET_LOCAL, SET_MEMORY, SET_SAMPLER, SET_SVM } kind;
    size_t size; // VALUE and LOCAL
    union {
        void *value;   // owned
        cl_mem memory; // may be null, like `pointer`
        cl_sampler sampler;
        void *pointer;
    };
};

// All that a host has set on a kernel. A launch takes a copy.
struct binding {
    unsigned count;
    struct argument *arguments;
    GBytes *indirect; // CL_KERNEL_EXEC_INFO_SVM_PTRS, or null
};

struct kernel {
    atomic_uint references;
    cl_program program;
    cl_kernel foreign; // the driver's kernel, for a foreign program: it takes every call
    bool announced;    // as uninspected, if foreign
    struct executable *executable;
    unsigned index;
    const struct engine_kernel *code;
    struct binding binding;
};

// Null for a handle that is not a live kernel.
struct kernel *kernel_find(cl_kernel handle);

// Declares `kernel` in a function that has a cl_kernel `handle` and returns an error code, and
// passes the call on a foreign kernel, with these further arguments, to the driver's `function`.
#define SIMULATED_KERNEL(function, ...)                                                            \
    struct kernel *const kernel = kernel_find(handle);                                             \
    if (!kernel)                                                                                   \
        return CL_INVALID_KERNEL;                                                                  \
    if (kernel->foreign)                                                                           \
    return below.function(kernel->foreign, __VA_ARGS__)

struct binding binding_copy(const struct binding *binding);
void binding_clear(struct binding *binding);

// With the local arguments that are set.
size_t kernel_local_bytes(const struct kernel *kernel);

#endif
