// What a lab's host.c gives, and what it is given. main() is ours: it opens the device, calls
// `setup` once, `run` once for each problem, and `teardown` at the end.
#ifndef FENCELINE_LAB_H
#define FENCELINE_LAB_H

#include <CL/cl.h>

struct lab {
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;  // in order, with profiling
    const char *source;      // the text of your kernel.cl
    const char *device_name; // the device's CL_DEVICE_NAME
};

struct problem; // each lab's problem.h says what is in it

// Build programs and create what every problem can share. It is not timed.
cl_int setup(const struct lab *lab);

// Solve one problem. Commands may still be pending on lab->queue when it returns, provided that
// they touch no host memory; the caller waits for them, and the clock runs until they are done.
cl_int run(const struct lab *lab, const struct problem *problem);

// Release what `setup` created.
void teardown(void);

// Returns the error from the calling function unless `call` gives CL_SUCCESS.
#define CHECK(call)                                                                                \
    do {                                                                                           \
        const cl_int checked = (call);                                                             \
        if (checked != CL_SUCCESS)                                                                 \
            return lab_failed(checked, __LINE__);                                                  \
    } while (0)

// clCreateProgramWithSource and clBuildProgram on lab->source. `options` may be null.
cl_int lab_build(const struct lab *lab, const char *options, cl_program *program);

// Remembers the line for the report, and gives `error` back.
cl_int lab_failed(cl_int error, int line);

#endif
