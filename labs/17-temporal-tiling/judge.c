// Lab 17's oracle. The rule is diffusion with no division, so a stale cell at the very rim of a halo
// changes the result as surely as a near one does, and no tolerance can hide it.
#include <stdlib.h>
#include <string.h>

#include "judge.h"
#include "problem.h"

static void take_step(const uint32_t *old, uint32_t *next, size_t width, size_t height)
{
    for (size_t y = 0; y < height; y++) {
        const uint32_t *const row = old + y * width;
        const uint32_t *const above = old + (y + height - 1) % height * width;
        const uint32_t *const below = old + (y + 1) % height * width;
        for (size_t x = 0; x < width; x++) {
            const size_t left = (x ? x : width) - 1, right = x + 1 < width ? x + 1 : 0;
            next[y * width + x] = above[x] + row[left] + row[x] + row[right] + below[x];
        }
    }
}

static struct array grid(const struct problem *problem, const char *name, cl_mem_flags flags)
{
    return (struct array){.name = name,
                          .type = U32,
                          .width = problem->width,
                          .height = problem->height,
                          .flags = flags};
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    problem->width = judge_size(judge, "width");
    problem->height = judge_size(judge, "height");
    problem->steps = judge_size(judge, "steps");
    const size_t cells = (size_t)problem->width * problem->height;
    uint32_t *const in = judge_input(judge, &problem->in, grid(problem, "in", CL_MEM_READ_ONLY));
    judge_input(judge, &problem->spare, grid(problem, "spare", CL_MEM_READ_WRITE));
    uint32_t *const out =
        judge_output(judge, &problem->out, grid(problem, "out", CL_MEM_READ_WRITE));
    for (size_t i = 0; i < cells; i++)
        in[i] = 1 + judge_below(judge, 999); // short enough to follow a few steps by hand

    uint32_t *const old = malloc(cells * sizeof *old);
    if (!old)
        abort();
    for (size_t step = 0; step < problem->steps; step++) {
        memcpy(old, step ? out : in, cells * sizeof *old);
        take_step(old, out, problem->width, problem->height);
    }
    free(old);
}
