// Lab 01's oracle.
#include <float.h>
#include <math.h>

#include "judge.h"
#include "problem.h"

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    const float a = problem->a = judge_uniform(judge, 2, 4);
    float *const x =
        judge_input(judge, &problem->x, (struct array){.name = "x", .type = F32, .width = n});
    float *const y =
        judge_input(judge, &problem->y, (struct array){.name = "y", .type = F32, .width = n});
    float *const out =
        judge_output(judge, &problem->out, (struct array){.name = "out", .type = F32, .width = n});
    float *const tolerances = judge_tolerances(judge, "out");
    judge_fill(judge, x, n, -10, 10);
    judge_fill(judge, y, n, -10, 10);
    for (size_t i = 0; i < n; i++) {
        out[i] = a * x[i] + y[i];
        // A device may round once or twice, and so may this loop.
        tolerances[i] = 2 * FLT_EPSILON * (fabsf(a * x[i]) + fabsf(y[i]));
    }
}
