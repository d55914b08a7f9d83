// Lab 20's oracle. Of a product too large to work out quickly, it checks a sample of the rows.
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "judge.h"
#include "problem.h"

enum { MOST_TERMS = 1 << 25 };

struct column_sum {
    double terms, magnitudes;
};

// In any order of adding, a term goes through at most k roundings of half an epsilon each. Twice
// that covers their products, and the rounding of the expected value.
static void expect_row(const struct problem *problem, const float *a_row, const float *b,
                       float *c_row, float *tolerances)
{
    const size_t n = problem->n, k = problem->k;
    struct column_sum *const sums = calloc(n, sizeof *sums);
    if (!sums)
        abort();
    for (size_t i = 0; i < k; i++)
        for (size_t column = 0; column < n; column++) {
            const double term = (double)a_row[i] * b[i * n + column];
            sums[column].terms += term;
            sums[column].magnitudes += fabs(term);
        }
    for (size_t column = 0; column < n; column++) {
        c_row[column] = sums[column].terms;
        tolerances[column] = (k + 1) * FLT_EPSILON * sums[column].magnitudes;
    }
    free(sums);
}

static struct array matrix(const char *name, size_t rows, size_t columns)
{
    return (struct array){.name = name, .type = F32, .width = columns, .height = rows};
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t m = problem->m = judge_size(judge, "m");
    const size_t n = problem->n = judge_size(judge, "n");
    const size_t k = problem->k = judge_size(judge, "k");
    float *const a = judge_input(judge, &problem->a, matrix("a", m, k));
    float *const b = judge_input(judge, &problem->b, matrix("b", k, n));
    float *const c = judge_output(judge, &problem->c, matrix("c", m, n));
    judge_fill(judge, a, m * k, -1, 1);
    judge_fill(judge, b, k * n, -1, 1);

    float *const tolerances = judge_tolerances(judge, "c");
    for (size_t i = 0; i < m * n; i++)
        tolerances[i] = INFINITY;
    const size_t stride = (m * n * k / MOST_TERMS) | 1; // odd, to meet every row of a tile
    for (size_t row = judge_below(judge, stride); row < m; row += stride)
        expect_row(problem, a + row * k, b, c + row * n, tolerances + row * n);
}
