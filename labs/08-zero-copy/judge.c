// Lab 08's oracle. Shading depends on the position, so the order of the steps shows in the result.
#include "judge.h"
#include "problem.h"

static uint32_t shade(uint32_t pixel, uint32_t position)
{
    return 3 * pixel + position + 1;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const uint32_t n = problem->n = judge_size(judge, "n");
    uint32_t *const original = judge_input(judge, &problem->original,
                                           (struct array){"original", U32, ON_HOST, .width = n});
    uint32_t *const saved =
        judge_output(judge, &problem->saved, (struct array){"saved", U32, ON_HOST, .width = n});
    for (uint32_t i = 0; i < n; i++) {
        original[i] = judge_below(judge, 1 << 16);
        saved[n - 1 - i] = shade(shade(original[i], i), n - 1 - i);
    }
}
