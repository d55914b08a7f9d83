// The OpenCL set-up that lab programs, examples and the device lister have in common.
#ifndef FENCELINE_OPENCL_SETUP_H
#define FENCELINE_OPENCL_SETUP_H

#include <CL/cl.h>

// The index, among all_devices, of the device that the grader chose for a program.
#define DEVICE_VARIABLE "FENCELINE_DEVICE_INDEX"

enum { MOST_DEVICES = 64 };

// Every device of every platform, in the loader's order. Returns how many.
cl_uint all_devices(cl_device_id devices[MOST_DEVICES]);

// The device that DEVICE_VARIABLE names, or the first.
cl_int chosen_device(cl_platform_id *platform, cl_device_id *device);

// A context for one device, and an in-order queue with profiling.
cl_int open_queue(cl_device_id device, cl_context *context, cl_command_queue *queue);

// Builds a program. On failure the build log goes to standard error.
cl_int build_source(cl_context context, cl_device_id device, const char *source,
                    const char *options, cl_program *program);

// A text file's contents, for free(); null, with errno set, if it cannot be read.
char *read_source(const char *path);

#endif
