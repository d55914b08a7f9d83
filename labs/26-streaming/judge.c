// Lab 26's oracle.
#include "judge.h"
#include "problem.h"

static uint32_t mask(uint32_t key, uint32_t position)
{
    const uint32_t mixed = (key + position) * 2654435761U;
    return mixed ^ mixed >> 15;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const uint32_t n = problem->n = judge_size(judge, "n");
    problem->key = judge_random(judge);
    uint32_t *const input =
        judge_input(judge, &problem->input, (struct array){"input", U32, ON_HOST, .width = n});
    uint32_t *const output =
        judge_output(judge, &problem->output, (struct array){"output", U32, ON_HOST, .width = n});
    for (uint32_t i = 0; i < n; i++) {
        input[i] = judge_random(judge);
        output[i] = input[i] ^ mask(problem->key, i);
    }
}
