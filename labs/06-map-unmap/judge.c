// Lab 06's oracle. Each step rounds once, and the same way on any device, so it allows no error.
#include <math.h>

#include "judge.h"
#include "problem.h"

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    const size_t first = problem->first = judge_size(judge, "first");
    const size_t drifted = problem->drifted = judge_size(judge, "drifted");
    problem->scale = judge_uniform(judge, 0.01F, 0.02F);
    problem->drift = judge_uniform(judge, 1, 2);
    uint16_t *const counts =
        judge_input(judge, &problem->counts, (struct array){"counts", U16, ON_HOST, .width = n});
    float *const dark = judge_input(
        judge, &problem->dark,
        (struct array){"dark", F32, .width = n, .flags = CL_MEM_READ_ONLY, .from_host = true});
    judge_input(
        judge, &problem->samples,
        (struct array){"samples", F32, .width = n, .flags = CL_MEM_READ_ONLY, .from_host = true});
    float *const samples = judge_update(judge, "samples");
    float *const new_dark = judge_update(judge, "dark");
    judge_input(judge, &problem->signal,
                (struct array){"signal", F32, .width = n, .flags = CL_MEM_WRITE_ONLY});
    float *const light =
        judge_output(judge, &problem->light, (struct array){"light", F32, ON_HOST, .width = n});

    judge_fill(judge, dark, n, 10, 20);
    for (size_t i = 0; i < n; i++) {
        // Every third sensor is in shadow, and comes out negative. The ends are always lit.
        const bool shaded = i % 3 == 1 && i + 1 < n;
        counts[i] = shaded ? judge_below(judge, 400) : 3000 + judge_below(judge, 60000);
        samples[i] = counts[i] * problem->scale;
        new_dark[i] = i >= first && i < first + drifted ? dark[i] + problem->drift : dark[i];
        light[i] = fmaxf(samples[i] - new_dark[i], 0);
    }
}
