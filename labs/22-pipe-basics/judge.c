// Lab 22's oracle.
#include <CL/cl.h>

#include "judge.h"
#include "problem.h"

enum { MOST_EXCESS = 500 };

// A number that the program changes in place. Gives the value to expect.
static uint32_t *result(struct judge *judge, cl_mem *field, const char *name, uint32_t start)
{
    const struct array array = {.name = name, .type = U32, .width = 1, .flags = CL_MEM_READ_WRITE};
    *(uint32_t *)judge_input(judge, field, array) = start;
    uint32_t *const expected = judge_update(judge, name);
    *expected = start;
    return expected;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const uint32_t n = problem->n = judge_size(judge, "n");
    // Some limits are too large for an int.
    const uint32_t limit = problem->limit = (n % 2 ? 3000000000U : 1000) + judge_below(judge, 1000);
    uint32_t *const levels = judge_input(judge, &problem->levels,
                                         (struct array){.name = "levels", .type = U32, .width = n});
    uint32_t *const count = result(judge, &problem->count, "count", 0);
    uint32_t *const excess = result(judge, &problem->excess, "excess", 0);
    uint32_t *const earliest = result(judge, &problem->earliest, "earliest", UINT32_MAX);

    const uint32_t alarms = judge_size(judge, "alarms");
    for (uint32_t i = 0; i < n; i++) {
        if (judge_below(judge, n - i) >= alarms - *count) {
            levels[i] = i % 2 ? limit : judge_below(judge, limit); // the limit itself is no alarm
            continue;
        }
        levels[i] = limit + 1 + judge_below(judge, MOST_EXCESS);
        *excess += levels[i] - limit;
        if (++*count == 1)
            *earliest = i;
    }
}
