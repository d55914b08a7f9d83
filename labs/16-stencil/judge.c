// Lab 16's oracle. It works on grids with a border of zeros, so that no cell is a special case.
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "judge.h"
#include "problem.h"

static float next_value(enum stencil stencil, const float *cell, ptrdiff_t pitch)
{
    const float sides = cell[-pitch] + cell[-1] + cell[1] + cell[pitch];
    if (stencil == LAPLACE)
        return sides / 4;
    const float around =
        sides + cell[-pitch - 1] + cell[-pitch + 1] + cell[pitch - 1] + cell[pitch + 1];
    return (around == 3) | (around + *cell == 3);
}

static void take_steps(const struct problem *problem, const float *in, float *out)
{
    const size_t width = problem->width, height = problem->height, pitch = width + 2;
    float *const bordered = calloc(pitch * (height + 2), sizeof *bordered);
    if (!bordered)
        abort();
    float *const first = bordered + pitch + 1;
    for (int step = 0; step < problem->steps; step++) {
        for (size_t y = 0; y < height; y++)
            memcpy(first + y * pitch, (step ? out : in) + y * width, width * sizeof *in);
        for (size_t y = 0; y < height; y++)
            for (size_t x = 0; x < width; x++)
                out[y * width + x] = next_value(problem->stencil, first + y * pitch + x, pitch);
    }
    free(bordered);
}

static struct array grid(const struct problem *problem, const char *name, cl_mem_flags flags)
{
    return (struct array){.name = name,
                          .type = F32,
                          .width = problem->width,
                          .height = problem->height,
                          .flags = flags,
                          .picture = strcmp(name, "spare") != 0};
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    problem->stencil = judge_size(judge, "life") ? LIFE : LAPLACE;
    problem->width = judge_size(judge, "width");
    problem->height = judge_size(judge, "height");
    problem->steps = judge_size(judge, "steps");
    const size_t cells = (size_t)problem->width * problem->height;
    float *const in = judge_input(judge, &problem->in, grid(problem, "in", CL_MEM_READ_ONLY));
    judge_input(judge, &problem->spare, grid(problem, "spare", CL_MEM_READ_WRITE));
    float *const out = judge_output(judge, &problem->out, grid(problem, "out", CL_MEM_READ_WRITE));

    if (problem->stencil == LIFE) {
        for (size_t i = 0; i < cells; i++)
            in[i] = judge_below(judge, 8) < 3; // the density at which most cells are born
    } else {
        judge_fill(judge, in, cells, 0, 1);
        // Values stay below 1, and a mean does not magnify an error. In each step the device and
        // this oracle both round three sums, and the device may divide to within 2.5 ulp.
        float *const tolerances = judge_tolerances(judge, "out");
        for (size_t i = 0; i < cells; i++)
            tolerances[i] = 6 * FLT_EPSILON * problem->steps;
    }
    take_steps(problem, in, out);
}
