// Lab 02: a whole host program, from finding the device to the last release.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lab.h"
#include "problem.h"

enum { GROUP_SIZE = 64, LONGEST_NAME = 1024 };

static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_kernel kernel;

struct buffers {
    cl_mem x, y, length;
};

// Finds the device whose CL_DEVICE_NAME is `wanted`, or returns CL_DEVICE_NOT_FOUND.
static cl_int find_device(const char *wanted, cl_device_id *found)
{
    // TODO: Search the devices of every platform for that name (about 20 lines).
    *found = NULL;
    return CL_SUCCESS;
}

static void print_build_log(cl_device_id device)
{
    // TODO: Print the build log of `program` on stderr (about 7 lines).
}

cl_int setup(const struct lab *lab)
{
    cl_device_id device;
    CHECK(find_device(lab->device_name, &device));
    // TODO: Create the context and the queue. Create the program from lab->source and build
    // it, printing the log if that fails. Create the kernel "lengths" (about 15 lines).
    return CL_SUCCESS;
}

// Stops at the first error. Whatever it has created by then is in `buffers`.
static cl_int solve(const struct problem *problem, struct buffers *buffers)
{
    // TODO: Create the three buffers, with the inputs in theirs (about 10 lines).

    // TODO: Set the arguments, launch, and bring back problem->length (about 10 lines).
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    struct buffers buffers = {NULL, NULL, NULL};
    const cl_int error = solve(problem, &buffers);
    // TODO: Release those of the buffers that exist (about 6 lines).
    return error;
}

void teardown(void)
{
    // TODO: Release all that setup created (4 lines).
}
