// Lab 11's oracle. Each block is rough ground with one pit. No two heights differ by more than the
// case's `relief`, so a block settles in fewer rounds than that.
#include <string.h>

#include "judge.h"
#include "problem.h"

enum { FLOOR = 100, ROUGHNESS = 4 };

// A pit at either end makes the longest slump, and shows a neighbour that is missed there.
enum shape { PIT_FIRST, PIT_LAST, LEVEL, PIT_ANYWHERE, SHAPES };

static void dig(struct judge *judge, int32_t *cells, size_t count, enum shape shape)
{
    const int32_t top = FLOOR + (int32_t)judge_size(judge, "relief");
    for (size_t i = 0; i < count; i++)
        cells[i] = top - (int32_t)judge_below(judge, shape == LEVEL ? 2 : ROUGHNESS);
    if (shape == PIT_ANYWHERE)
        cells[judge_below(judge, count)] = FLOOR;
    else if (shape != LEVEL)
        cells[shape == PIT_FIRST ? 0 : count - 1] = FLOOR;
}

// One round. Gives whether it changed anything.
static bool slump(int32_t *cells, size_t count)
{
    int32_t before[BLOCK];
    memcpy(before, cells, count * sizeof *cells);
    for (size_t i = 1; i < count; i++) {
        if (cells[i] > before[i - 1] + 1)
            cells[i] = before[i - 1] + 1;
        if (cells[i - 1] > before[i] + 1)
            cells[i - 1] = before[i] + 1;
    }
    return memcmp(before, cells, count * sizeof *cells) != 0;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    const size_t blocks = (n + BLOCK - 1) / BLOCK;
    int32_t *const heights = judge_input(
        judge, &problem->heights, (struct array){.name = "heights", .type = I32, .width = n});
    int32_t *const settled = judge_output(
        judge, &problem->settled, (struct array){.name = "settled", .type = I32, .width = n});
    uint32_t *const rounds = judge_output(
        judge, &problem->rounds, (struct array){.name = "rounds", .type = U32, .width = blocks});
    for (size_t block = 0; block < blocks; block++) {
        const size_t start = block * BLOCK, count = n - start < BLOCK ? n - start : BLOCK;
        dig(judge, heights + start, count, block % SHAPES);
        memcpy(settled + start, heights + start, count * sizeof *heights);
        while (slump(settled + start, count))
            rounds[block]++;
    }
}
