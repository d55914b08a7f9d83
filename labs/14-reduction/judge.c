// Lab 14's oracle.
#include "judge.h"
#include "problem.h"

// Values are whole and never zero, so losing one always shows. Their signs are random, which keeps
// every partial sum far below 2^24, where a float would start to round.
enum { LARGEST = 100 };

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    problem->group_size = judge_size(judge, "group_size");
    float *const values = judge_input(judge, &problem->values,
                                      (struct array){.name = "values", .type = F32, .width = n});
    float *const total = judge_output(judge, &problem->total,
                                      (struct array){.name = "total", .type = F32, .width = 1});
    int64_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        const int drawn = (int)judge_below(judge, 2 * LARGEST) - LARGEST;
        const int value = drawn + (drawn >= 0);
        values[i] = value;
        sum += value;
    }
    *total = sum;
}
