// Lab 19's oracle. A case says what percentage of the values to keep.
#include <string.h>

#include "judge.h"
#include "problem.h"

// Values lie this near the threshold, so that some are equal to it.
enum { SPREAD = 100 };

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    const size_t percent = judge_size(judge, "percent");
    // Below zero, so that padding a block with zeros adds values that would be kept.
    const int threshold = problem->threshold = -1 - (int)judge_below(judge, SPREAD / 2);
    int32_t *const values = judge_input(judge, &problem->values,
                                        (struct array){.name = "values", .type = I32, .width = n});
    int32_t *const kept = judge_output(judge, &problem->kept,
                                       (struct array){.name = "kept", .type = I32, .width = n});
    uint32_t *const count = judge_output(judge, &problem->count,
                                         (struct array){.name = "count", .type = U32, .width = 1});
    for (size_t i = 0; i < n; i++) {
        // The last value is the one that gets lost, so it is kept whenever any can be.
        const bool keep = i + 1 == n ? percent > 0 : judge_below(judge, 100) < percent;
        const int distance = (int)judge_below(judge, SPREAD);
        values[i] = keep ? threshold + 1 + distance : threshold - distance;
        if (keep)
            kept[(*count)++] = values[i];
    }
    judge_compare_first(judge, "kept", *count);
}

// A count that is one short, beside values that are all in place, has a known cause.
void review(struct judge *judge)
{
    const uint32_t expected = *(const uint32_t *)judge_expected(judge, "count");
    const uint32_t actual = *(const uint32_t *)judge_actual(judge, "count");
    const size_t bytes = expected * sizeof(int32_t);
    if (expected == 0 || actual != expected - 1 ||
        memcmp(judge_actual(judge, "kept"), judge_expected(judge, "kept"), bytes) != 0)
        return;
    judge_reject(judge, "kept is right, but count[0] is %u, not %u: it leaves out the last value",
                 actual, expected);
    judge_blame(judge, "global uint *count)");
}
