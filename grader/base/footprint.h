// How a layer learns from the simulate layer what a kernel does with a memory argument, so that two
// launches which only read a non-const parameter do not count as a conflict:
//
//     cl_uint use = FOOTPRINT_READS | FOOTPRINT_WRITES;
//     below.clGetKernelArgInfo(kernel, index, KERNEL_ARG_FOOTPRINT, sizeof use, &use, NULL);
//
// The answer comes from the kernel's code, not from a run: a clear bit means "never", a set bit
// "perhaps". The query fails, leaving `use` alone, where the simulate layer is absent or cannot
// inspect the kernel.
#ifndef FENCELINE_FOOTPRINT_H
#define FENCELINE_FOOTPRINT_H

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// A cl_kernel_arg_info outside the ranges that Khronos assigns. Its value is a cl_uint.
#define KERNEL_ARG_FOOTPRINT 0x7fce0001

enum { FOOTPRINT_READS = 1, FOOTPRINT_WRITES = 2 };

// A cl_event_info of a launch's event: what the launch really touched. Its value is a new reference
// to a struct footprint, for footprint_release, which is filled in when the launch has run.
#define EVENT_FOOTPRINT 0x7fce0002

#define STRETCH_TYPE "(ttuu)" // as a GVariant
struct stretch {
    uint64_t start, end; // in the argument's memory object
    uint32_t argument;
    uint32_t use; // FOOTPRINT_ bits
};

// In a GLib atomic reference-counted box.
struct footprint {
    atomic_bool known; // the rest is set, and will not change
    bool complete;     // the launch touched nothing else
    size_t count;
    struct stretch *touches; // by argument, and then by start
};

static inline void footprint_clear(void *footprint)
{
    g_free(((struct footprint *)footprint)->touches);
}

static inline void footprint_release(struct footprint *footprint)
{
    g_atomic_rc_box_release_full(footprint, footprint_clear);
}

#endif
