// Lab 07's oracle.
#include "judge.h"
#include "problem.h"

static uint32_t score(uint32_t candidate)
{
    const uint32_t mixed = candidate * 2654435761U;
    return mixed ^ mixed >> 15;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t batches = problem->batches = judge_size(judge, "batches");
    const size_t n = problem->n = judge_size(judge, "n");
    uint32_t *const candidates = judge_input(
        judge, &problem->candidates, (struct array){"candidates", U32, .width = batches * n});
    uint32_t *const best =
        judge_output(judge, &problem->best, (struct array){"best", U32, ON_HOST, .width = batches});
    for (size_t i = 0; i < batches * n; i++) {
        candidates[i] = judge_random(judge);
        if (score(candidates[i]) > best[i / n])
            best[i / n] = score(candidates[i]);
    }
}
