// Lab 30: streams a film through the kernels in kernel.cl; see problem.h.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "lab.h"
#include "problem.h"

static cl_program program;
// TODO: Your kernels, a second queue, and the functions that `run` needs (about 100 lines).

cl_int setup(const struct lab *lab)
{
    char options[64];
    snprintf(options, sizeof options, "-cl-std=CL2.0 -DDIRECTIONS=%d", DIRECTIONS);
    CHECK(lab_build(lab, options, &program));
    // TODO: Create the kernels and the queue (about 6 lines).
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    // TODO: Stream the film, and release what that took (about 12 lines).
    (void)lab;
    (void)problem;
    return CL_SUCCESS;
}

void teardown(void)
{
    // TODO: Release the kernels and the queue (3 lines).
    clReleaseProgram(program);
}
