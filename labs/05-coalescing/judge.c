// Lab 05's oracle. A case with particles (n above 0) is of the second part.
#include "judge.h"
#include "problem.h"

enum { FIELDS = 4, READING_BITS = 20 };

static void pose_columns(struct judge *judge, struct problem *problem)
{
    const size_t width = problem->width = judge_size(judge, "width");
    const size_t height = problem->height = judge_size(judge, "height");
    const size_t bands = problem->bands = (height + BAND_ROWS - 1) / BAND_ROWS;
    cl_uint *const table =
        judge_input(judge, &problem->table,
                    (struct array){.name = "table", .type = U32, .width = width, .height = height});
    cl_uint *const sums =
        judge_output(judge, &problem->sums,
                     (struct array){.name = "sums", .type = U32, .width = width, .height = bands});
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            table[y * width + x] = judge_below(judge, 1U << READING_BITS);
            sums[y / BAND_ROWS * width + x] += table[y * width + x];
        }
}

static void pose_planes(struct judge *judge, struct problem *problem)
{
    const size_t n = problem->n;
    float *const particles =
        judge_input(judge, &problem->particles,
                    (struct array){.name = "particles", .type = F32, .width = FIELDS, .height = n});
    float *const planes =
        judge_output(judge, &problem->planes,
                     (struct array){.name = "planes", .type = F32, .width = n, .height = FIELDS});
    judge_fill(judge, particles, FIELDS * n, 1, 100);
    for (size_t i = 0; i < n; i++)
        for (size_t field = 0; field < FIELDS; field++)
            planes[field * n + i] = particles[FIELDS * i + field];
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    problem->n = judge_size(judge, "n");
    problem->part = problem->n > 0 ? PLANES : COLUMNS;
    if (problem->part == COLUMNS)
        pose_columns(judge, problem);
    else
        pose_planes(judge, problem);
}
