// Lab 25's oracle.
#include "judge.h"
#include "problem.h"

enum { LOUDEST = 1 << 14 }; // no score overflows

static void add_buffer(struct judge *judge, cl_mem *field, const char *name, size_t n)
{
    judge_input(judge, field, (struct array){name, U32, .width = n, .flags = CL_MEM_READ_WRITE});
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    problem->out_of_order = judge_size(judge, "queues") == 1;
    uint32_t *const samples =
        judge_input(judge, &problem->samples, (struct array){"samples", U32, ON_HOST, .width = n});
    uint32_t *const scores =
        judge_output(judge, &problem->scores, (struct array){"scores", U32, ON_HOST, .width = n});
    add_buffer(judge, &problem->signal, "signal", n);
    add_buffer(judge, &problem->level, "level", n);
    add_buffer(judge, &problem->slope, "slope", n);
    add_buffer(judge, &problem->score, "score", n);
    for (size_t i = 0; i < n; i++)
        samples[i] = 1 + judge_below(judge, LOUDEST);
    for (size_t i = 0; i < n; i++) {
        const uint32_t here = samples[i], before = i > 0 ? samples[i - 1] : 0;
        scores[i] = (here + before) * (here > before ? here - before : before - here);
    }
}
