// The few lines of set-up that the book's examples and the grader's test programs share, so that
// each shows only its point. `fenceline check FILE.c` finds this header. Errors end the program.
#ifndef FENCELINE_EXAMPLE_H
#define FENCELINE_EXAMPLE_H

#include <CL/cl.h>

struct example {
    cl_platform_id platform;
    cl_device_id device; // the one that the grader chose, or else the first
    cl_context context;
    cl_command_queue queue; // in order, with profiling
};

struct example example_open(void);
void example_close(const struct example *example);

// Builds OpenCL C text, and gives the kernel of that name. `options` may be null.
cl_kernel example_kernel(const struct example *example, const char *source, const char *name,
                         const char *options);

// The same for the .cl file that has the calling .c file's folder and name.
#define EXAMPLE_KERNEL(example, name, options)                                                     \
    example_kernel_beside(example, __FILE__, name, options)
cl_kernel example_kernel_beside(const struct example *example, const char *c_file, const char *name,
                                const char *options);

// A buffer; with `contents` it starts as a copy of them.
cl_mem example_buffer(const struct example *example, cl_mem_flags flags, size_t bytes,
                      const void *contents);

// Ends the program, naming the line and the error, unless `call` gives CL_SUCCESS.
#define MUST(call) example_must(call, __FILE__, __LINE__)
void example_must(cl_int error, const char *file, int line);

#endif
