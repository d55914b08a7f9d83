// Lab 02's oracle.
#include <float.h>
#include <math.h>

#include "judge.h"
#include "problem.h"

static struct array on_host(const char *name, size_t n)
{
    return (struct array){.name = name, .type = F32, .place = ON_HOST, .width = n};
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    float *const x = judge_input(judge, &problem->x, on_host("x", n));
    float *const y = judge_input(judge, &problem->y, on_host("y", n));
    float *const length = judge_output(judge, &problem->length, on_host("length", n));
    float *const tolerances = judge_tolerances(judge, "length");
    judge_fill(judge, x, n, -10, 10);
    judge_fill(judge, y, n, -10, 10);
    for (size_t i = 0; i < n; i++) {
        length[i] = hypotf(x[i], y[i]);
        // A device's hypot may be 4 units in the last place out, and the host's 1.
        tolerances[i] = 5 * FLT_EPSILON * length[i];
    }
}
