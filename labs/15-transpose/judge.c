// Lab 15's oracle.
#include "judge.h"
#include "problem.h"

enum { BAND = 16 }; // rows taken together, so that a large case uses whole cache lines

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t width = problem->width = judge_size(judge, "width");
    const size_t height = problem->height = judge_size(judge, "height");
    const struct array wide = {.name = "in", .type = F32, .width = width, .height = height};
    const struct array tall = {.name = "out", .type = F32, .width = height, .height = width};
    float *const in = judge_input(judge, &problem->in, wide);
    float *const out = judge_output(judge, &problem->out, tall);
    judge_fill(judge, in, width * height, 1, 100);
    for (size_t top = 0; top < height; top += BAND)
        for (size_t x = 0; x < width; x++)
            for (size_t y = top; y < top + BAND && y < height; y++)
                out[x * height + y] = in[y * width + x];
}
