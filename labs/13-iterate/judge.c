// Lab 13's oracle. It computes in double, so that the tolerance is all the device's.
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "judge.h"
#include "problem.h"

enum { AXES = 3, CHANNELS = 4 };

struct vector {
    double along[AXES];
};

static struct vector neighbours(const struct problem *problem, const struct vector *field,
                                size_t cell)
{
    const size_t sizes[AXES] = {problem->nx, problem->ny, problem->nz};
    struct vector sum = {0};
    for (size_t axis = 0, stride = 1; axis < AXES; stride *= sizes[axis++]) {
        const size_t size = sizes[axis], at = cell / stride % size;
        const struct vector *const line = field + cell - at * stride;
        for (size_t i = 0; i < AXES; i++)
            sum.along[i] += line[(at + 1) % size * stride].along[i] +
                            line[(at + size - 1) % size * stride].along[i];
    }
    return sum;
}

// The cell of field + dt * slope(field).
static struct vector euler(const struct problem *problem, const struct vector *field, size_t cell)
{
    const struct vector self = field[cell], pull = neighbours(problem, field, cell);
    struct vector next = self;
    for (size_t i = 0; i < AXES; i++) {
        const size_t j = (i + 1) % AXES, k = (i + 2) % AXES;
        next.along[i] +=
            problem->dt * (self.along[j] * pull.along[k] - self.along[k] * pull.along[j]);
    }
    return next;
}

static void take_steps(const struct problem *problem, size_t cells, const float *start, float *end)
{
    struct vector *const field = calloc(2 * cells, sizeof *field);
    if (!field)
        abort();
    struct vector *const guess = field + cells;
    for (size_t i = 0; i < cells * AXES; i++)
        field[i / AXES].along[i % AXES] = start[i / AXES * CHANNELS + i % AXES];
    for (size_t step = 0; step < problem->steps; step++) {
        for (size_t cell = 0; cell < cells; cell++)
            guess[cell] = euler(problem, field, cell);
        for (size_t cell = 0; cell < cells; cell++) {
            const struct vector beyond = euler(problem, guess, cell);
            for (size_t i = 0; i < AXES; i++)
                field[cell].along[i] = (field[cell].along[i] + beyond.along[i]) / 2;
        }
    }
    for (size_t i = 0; i < cells * AXES; i++)
        end[i / AXES * CHANNELS + i % AXES] = field[i / AXES].along[i % AXES];
    free(field);
}

// Vectors are no longer than 1, so an error of e in every cell moves a slope by at most 12 e. Each
// step magnifies the errors before it accordingly, and adds a few roundings of its own.
static float tolerance(const struct problem *problem)
{
    return 8 * FLT_EPSILON * problem->steps * expf(12 * problem->dt * problem->steps);
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    problem->nx = judge_size(judge, "nx");
    problem->ny = judge_size(judge, "ny");
    problem->nz = judge_size(judge, "nz");
    problem->steps = judge_size(judge, "steps");
    problem->dt = judge_uniform(judge, 0.02F, 0.03F);
    const size_t cells = (size_t)problem->nx * problem->ny * problem->nz;
    const struct array slices = {.name = "field",
                                 .type = F32,
                                 .width = problem->nx,
                                 .height = (size_t)problem->ny * problem->nz,
                                 .channels = CHANNELS,
                                 .flags = CL_MEM_READ_WRITE,
                                 .picture = true};
    float *const start = judge_input(judge, &problem->field, slices);
    float *const end = judge_update(judge, "field");
    float *const tolerances = judge_tolerances(judge, "field");
    const float reach = 1 / sqrtf(AXES), allowed = tolerance(problem);
    for (size_t cell = 0; cell < cells; cell++)
        judge_fill(judge, start + cell * CHANNELS, AXES, -reach, reach);
    for (size_t i = 0; i < cells * CHANNELS; i++)
        tolerances[i] = allowed;
    take_steps(problem, cells, start, end);
}
