// Lab 09's oracle. It sums by the transform's definition, and takes no rounds.
#include "judge.h"
#include "problem.h"

enum { LOUDEST = 1000 };

// Value q enters result p with a minus sign if p and q share an odd number of bits.
static int32_t coefficient(const int32_t *values, size_t count, size_t p)
{
    int32_t sum = 0;
    for (size_t q = 0; q < BLOCK && q < count; q++)
        sum += __builtin_parityl(p & q) ? -values[q] : values[q];
    return sum;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    const size_t padded = (n + BLOCK - 1) / BLOCK * BLOCK;
    int32_t *const in =
        judge_input(judge, &problem->in, (struct array){.name = "in", .type = I32, .width = n});
    int32_t *const out = judge_output(judge, &problem->out,
                                      (struct array){.name = "out", .type = I32, .width = padded});
    for (size_t i = 0; i < n; i++) {
        const int32_t size = 1 + (int32_t)judge_below(judge, LOUDEST); // never the padding's 0
        in[i] = judge_below(judge, 2) ? size : -size;
    }
    for (size_t start = 0; start < n; start += BLOCK)
        for (size_t p = 0; p < BLOCK; p++)
            out[start + p] = coefficient(in + start, n - start, p);
}
