// Runs kernels on Oclgrind under the kernel checks and the cost counters. What it finds goes out
// as news (base/protocol.h): findings, traces, and one `counters` for each launch.
// Calls come from one thread at a time; only engine_stop may come from another meanwhile.
#ifndef FENCELINE_ENGINE_H
#define FENCELINE_ENGINE_H

#include <CL/cl.h>
#include <stdbool.h>
#include <stdint.h>

// The `begin` request of base/protocol.h.
struct engine_settings {
    uint64_t seed;
    bool count;
    bool trace;
    enum engine_spoil {
        SPOIL_NOTHING,
        SPOIL_LOCAL,
        SPOIL_TILE,
        SPOIL_IMAGE,
        SPOIL_PIPE,
        SPOIL_HAND_OFF
    } spoil;
    unsigned wave;
};

struct engine_parameter {
    const char *name;
    const char *type; // as clGetKernelArgInfo gives it: "float*", "image2d_t", "sampler_t"
    cl_kernel_arg_address_qualifier space;
    cl_kernel_arg_access_qualifier access;
    cl_kernel_arg_type_qualifier qualifiers;
    size_t size;              // of a parameter passed by value
    bool may_read, may_write; // the memory that it points to, as far as the code shows
};

struct engine_kernel {
    const char *name;
    const char *attributes;
    const char *unsupported; // null, or why Oclgrind cannot run this kernel
    size_t required_size[3]; // reqd_work_group_size, or zeros
    size_t local_bytes;      // of the local variables that the kernel declares
    bool uniform_groups;     // whether the local size must divide the global size
    unsigned parameter_count;
    const struct engine_parameter *parameters;
};

// A buffer, image or SVM allocation. The launch changes `bytes` in place. An aligned word that
// holds POISON_WORD has never been written. A sub-buffer is a memory of its own; memories that
// overlap share their `bytes`.
struct engine_memory {
    unsigned char *bytes;
    size_t size;
    cl_mem_flags flags;
    unsigned char *touched; // if not null, each byte gains 1 when it is read and 2 when written
    cl_image_format format; // images only
    cl_image_desc image;    // image_type is 0 for a buffer; rows and slices are packed
};

struct engine_argument {
    enum { ARGUMENT_VALUE, ARGUMENT_LOCAL, ARGUMENT_MEMORY, ARGUMENT_NULL, ARGUMENT_SAMPLER } kind;
    const void *value; // VALUE
    size_t size;       // VALUE and LOCAL
    unsigned memory;   // MEMORY: an index into the launch's memories...
    size_t offset;     // ...and how far into it the pointer starts
    uint32_t sampler;  // SAMPLER: the CLK_... bits of OpenCL C
};

struct engine_launch {
    unsigned kernel; // an index into the program's kernels
    unsigned dimensions;
    size_t offset[3], global[3], local[3]; // unused dimensions hold 0, 1 and 1
    const struct engine_argument *arguments;
    const struct engine_memory *memories;
    unsigned memory_count;
    // 0 runs every work-group. Otherwise about this many work-items' worth of groups run, the
    // first and the last among them, and the memories' contents afterwards mean nothing.
    size_t sample_items;
    uint64_t most_steps; // 0, or the instructions after which the launch is given up
    bool has_svm;        // the program has SVM, so an address of the host's may be a valid pointer
};

enum engine_outcome {
    ENGINE_RAN,         // to the end, with or without findings
    ENGINE_STOPPED,     // cut short, with a finding that says why
    ENGINE_UNSUPPORTED, // Oclgrind could not run it; no fault of the kernel's
    ENGINE_GAVE_UP,     // at most_steps; what it found until then has been sent
};

struct engine_program;

void engine_begin(const struct engine_settings *settings);

// Null if the source does not compile. Either way `*log` is the compiler's text, for g_free, with
// the source's own line numbers. __FENCELINE_SIMULATOR__ is defined. Code that follows
// `#line 1 "fenceline-runtime"`, up to a #line that names another file, goes by the line that
// calls it. Any source can say that of itself, so such code is checked like the rest. Other
// #line directives are ignored, unless the source uses __LINE__.
struct engine_program *engine_build(const char *source, const char *options, char **log);
void engine_release(struct engine_program *program);

const struct engine_kernel *engine_kernels(const struct engine_program *program, unsigned *count);

// The kernel's printf goes to standard output. For ENGINE_UNSUPPORTED, `*why` is set, for g_free.
enum engine_outcome engine_run(struct engine_program *program, const struct engine_launch *launch,
                               char **why);

// How many instructions the checks of all launches so far have run.
uint64_t engine_steps(void);

// Ends the running launch, if there is one, with a `hang` finding.
void engine_stop(void);

#endif
