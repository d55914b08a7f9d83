// Lab 18's oracle.
#include "judge.h"
#include "problem.h"

// No value is zero, so losing one always shows. The sums of a large case pass 2^24, where a float
// would round, and 2^32.
enum { LARGEST = 4000 };

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    uint32_t *const values = judge_input(judge, &problem->values,
                                         (struct array){.name = "values", .type = U32, .width = n});
    uint32_t *const sums = judge_output(judge, &problem->sums,
                                        (struct array){.name = "sums", .type = U32, .width = n});
    uint32_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        values[i] = 1 + judge_below(judge, LARGEST);
        sums[i] = sum;
        sum += values[i];
    }
}
