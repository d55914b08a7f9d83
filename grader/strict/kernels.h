// What the layer knows of a kernel: its parameters, and the arguments last set.
#ifndef FENCELINE_KERNELS_H
#define FENCELINE_KERNELS_H

#include "strict/memory.h"

// The driver need not describe parameters; then `name` and `type` are null, and `space` is 0.
struct parameter {
    char *name, *type;
    cl_kernel_arg_address_qualifier space;
    bool reads, writes; // what the kernel may do to a memory object passed here
    bool inspected;     // those two come from the kernel's code

    bool is_set;
    struct memory *memory;  // pinned, but not kept alive; or null
    const struct site *set; // where `memory` was set
    size_t local_bytes;
};

struct kernel {
    struct object object;
    char *name;
    size_t declared_local_bytes, required_group[3], most_group_items;
    bool simulated;
    GHashTable *indirect; // the SVM blocks, pinned, that clSetKernelExecInfo declared; or null
    cl_uint parameter_count;
    struct parameter *parameters;
};

// "argument 2 (float* out)", for g_free.
char *parameter_title(const struct kernel *kernel, cl_uint index);

#endif
