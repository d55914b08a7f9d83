// Lab 27's oracle.
#include "judge.h"
#include "problem.h"

// No value is zero, so a lost one shows. With random signs, sums stay far below 2^24, and exact.
enum { LARGEST = 500 };

static int fill_row(struct judge *judge, float *row, size_t n)
{
    int sum = 0;
    for (size_t i = 0; i < n; i++) {
        const int size = 1 + (int)judge_below(judge, LARGEST);
        const int value = judge_below(judge, 2) ? size : -size;
        row[i] = value;
        sum += value;
    }
    return sum;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    const size_t rows = problem->rows = judge_size(judge, "rows");
    float *const values =
        judge_input(judge, &problem->values,
                    (struct array){.name = "values", .type = F32, .width = n, .height = rows});
    float *const totals = judge_output(
        judge, &problem->totals, (struct array){.name = "totals", .type = F32, .width = rows});
    for (size_t r = 0; r < rows; r++)
        totals[r] = fill_row(judge, &values[r * n], n);
}
