// Lab 17: takes the steps DEPTH at a time.
#include <stdio.h>

#include "lab.h"
#include "problem.h"

enum {
    TILE = 32,               // the side of a tile, halo included
    ROWS = 8,                // a work-group is TILE by ROWS
    DEPTH = 4,               // the halo's thickness, and the most steps in a launch
    CORE = TILE - 2 * DEPTH, // the side of what a group stores
};

static cl_program program;
static cl_kernel advance;

cl_int setup(const struct lab *lab)
{
    char options[64];
    snprintf(options, sizeof options, "-DTILE=%d -DROWS=%d -DDEPTH=%d -DCORE=%d", TILE, ROWS, DEPTH,
             CORE);
    CHECK(lab_build(lab, options, &program));
    cl_int error;
    advance = clCreateKernel(program, "advance", &error);
    return error;
}

// Makes `to` the grid `from` after `steps` steps, with a work-group for each core.
static cl_int launch(const struct lab *lab, const struct problem *problem, cl_mem from, cl_mem to,
                     cl_uint steps)
{
    const size_t local[2] = {TILE, ROWS};
    const size_t global[2] = {(problem->width + CORE - 1) / CORE * local[0],
                              (problem->height + CORE - 1) / CORE * local[1]};
    CHECK(clSetKernelArg(advance, 0, sizeof from, &from));
    CHECK(clSetKernelArg(advance, 1, sizeof to, &to));
    CHECK(clSetKernelArg(advance, 2, sizeof problem->width, &problem->width));
    CHECK(clSetKernelArg(advance, 3, sizeof problem->height, &problem->height));
    CHECK(clSetKernelArg(advance, 4, sizeof steps, &steps));
    CHECK(clEnqueueNDRangeKernel(lab->queue, advance, 2, NULL, global, local, 0, NULL, NULL));
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    // [launches]
    //> // TODO: Take all the steps, at most DEPTH in a launch, and end in `out` (about 8 lines).
    //> CHECK(launch(lab, problem, problem->in, problem->out, 1));
    cl_mem from = problem->in;
    cl_uint steps_left = problem->steps;
    for (cl_uint launches = (steps_left + DEPTH - 1) / DEPTH; launches > 0; launches--) {
        const cl_uint steps = launches == 1 ? steps_left : DEPTH;
        cl_mem to = launches % 2 ? problem->out : problem->spare; // so the last one writes `out`
        CHECK(launch(lab, problem, from, to, steps));
        steps_left -= steps;
        from = to;
    }
    //<
    // [/launches]
    return CL_SUCCESS;
}

void teardown(void)
{
    clReleaseKernel(advance);
    clReleaseProgram(program);
}
