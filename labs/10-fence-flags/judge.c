// Lab 10's oracle. It makes each recording in order, with one loud click, and then shuffles it.
#include <stdlib.h>

#include "judge.h"
#include "problem.h"

enum { STEP = 50, CLICK = 1000, EARLY_ROWS = 128 };

// Row 0 clicks at its end and the next rows at each place from the start, so that a loop which is
// off by one misses a click.
static size_t click_place(struct judge *judge, size_t row, size_t width)
{
    if (row == 0)
        return width - 1;
    return row < width && row <= EARLY_ROWS ? row : judge_below(judge, width);
}

// Gives the biggest jump.
static uint32_t record(struct judge *judge, int32_t *ordered, size_t width, size_t click)
{
    int biggest = 0;
    ordered[0] = CLICK + (int32_t)judge_below(judge, CLICK);
    for (size_t j = 1; j < width; j++) {
        int step = (int)judge_below(judge, 2 * STEP + 1) - STEP;
        if (j == click)
            step += click % 2 ? CLICK : -CLICK;
        ordered[j] = ordered[j - 1] + step;
        if (abs(step) > biggest)
            biggest = abs(step);
    }
    return biggest;
}

static void shuffle(struct judge *judge, uint32_t *places, size_t width)
{
    for (size_t j = 0; j < width; j++) {
        const size_t other = judge_below(judge, j + 1);
        places[j] = places[other];
        places[other] = j;
    }
}

static struct array table(const struct problem *problem, const char *name, enum element type)
{
    return (struct array){
        .name = name, .type = type, .width = problem->width, .height = problem->rows};
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t rows = problem->rows = judge_size(judge, "rows");
    const size_t width = problem->width = judge_size(judge, "width");
    int32_t *const samples = judge_input(judge, &problem->samples, table(problem, "samples", I32));
    uint32_t *const places = judge_input(judge, &problem->places, table(problem, "places", U32));
    int32_t *const ordered = judge_output(judge, &problem->ordered, table(problem, "ordered", I32));
    uint32_t *const jumps = judge_output(
        judge, &problem->jumps, (struct array){.name = "jumps", .type = U32, .width = rows});
    for (size_t row = 0; row < rows; row++) {
        const size_t start = row * width;
        jumps[row] = record(judge, ordered + start, width, click_place(judge, row, width));
        shuffle(judge, places + start, width);
        for (size_t j = start; j < start + width; j++)
            samples[j] = ordered[start + places[j]];
    }
}
