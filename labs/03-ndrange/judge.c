// Lab 03's oracle. It also marks the local sizes that app.c has collected.
#include <float.h>
#include <math.h>
#include <string.h>

#include "judge.h"
#include "problem.h"

enum { FULL_GROUP = 32 };

static const cl_uint devices[DEVICES][DEVICE_COLUMNS] = {
    {1024, 1024, 1024, 64}, {256, 256, 256, 256}, {192, 1024, 1024, 64}, {64, 64, 64, 64},
    {128, 1024, 1, 1},      {256, 16, 16, 16},    {1, 1, 1, 1},
};

static void expect_site(const struct problem *problem, const size_t at[3], const float *moment,
                        float *torque, float *tolerances)
{
    double field[3];
    double reach[3]; // what the field would be if no terms cancelled
    for (size_t c = 0; c < 3; c++) {
        field[c] = problem->terms[0][c];
        reach[c] = fabs(field[c]);
        for (size_t d = 0; d < 3; d++) {
            const double term = (double)at[d] * problem->terms[d + 1][c];
            field[c] += term;
            reach[c] += fabs(term);
        }
    }
    for (size_t c = 0; c < 3; c++) {
        const size_t a = (c + 1) % 3;
        const size_t b = (c + 2) % 3;
        torque[c] = (float)(moment[a] * field[b] - moment[b] * field[a]);
        // Each term is rounded at most eight times, by half of FLT_EPSILON each.
        tolerances[c] =
            (float)(4 * FLT_EPSILON * (fabsf(moment[a]) * reach[b] + fabsf(moment[b]) * reach[a]));
    }
}

static void pose_devices(struct judge *judge, struct problem *problem)
{
    struct array table = {.type = U32, .place = ON_HOST, .height = DEVICES, .from_host = true};
    table.name = "devices";
    table.width = DEVICE_COLUMNS;
    memcpy(judge_input(judge, &problem->devices, table), devices, sizeof devices);
    table.name = "groups";
    table.width = GROUP_COLUMNS;
    judge_output(judge, &problem->groups, table);
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t nx = problem->nx = judge_size(judge, "nx");
    const size_t ny = problem->ny = judge_size(judge, "ny");
    const size_t nz = problem->nz = judge_size(judge, "nz");
    for (size_t term = 0; term < TERMS; term++)
        judge_fill(judge, problem->terms[term], 3, -2, 2);
    struct array lattice = {.type = F32, .width = nx, .height = ny * nz, .channels = 3};
    lattice.name = "moment";
    float *const moment = judge_input(judge, &problem->moment, lattice);
    lattice.name = "torque";
    float *const torque = judge_output(judge, &problem->torque, lattice);
    float *const tolerances = judge_tolerances(judge, "torque");
    judge_fill(judge, moment, 3 * nx * ny * nz, -1, 1);
    for (size_t site = 0; site < nx * ny * nz; site++) {
        const size_t at[3] = {site % nx, site / nx % ny, site / nx / ny};
        expect_site(problem, at, moment + 3 * site, torque + 3 * site, tolerances + 3 * site);
    }
    pose_devices(judge, problem);
}

// Null for a good local size.
static const char *fault_of(const cl_uint *device, const cl_uint *local)
{
    const double items = (double)local[0] * local[1] * local[2];
    if (items == 0)
        return "has no work-items";
    if (local[0] > device[1] || local[1] > device[2] || local[2] > device[3])
        return "is too long in one dimension";
    if (items > device[0])
        return "has too many work-items";
    return items < FULL_GROUP && device[0] >= FULL_GROUP ? "has under 32 work-items" : NULL;
}

void review(struct judge *judge)
{
    const cl_uint *const groups = judge_actual(judge, "groups");
    memcpy(judge_expected(judge, "groups"), groups, sizeof(cl_uint) * DEVICES * GROUP_COLUMNS);
    judge_blame(judge, "void choose_group(");
    for (size_t i = 0; i < DEVICES; i++) {
        const cl_uint *const device = devices[i];
        const cl_uint *const local = groups + i * GROUP_COLUMNS;
        const char *const fault = fault_of(device, local);
        if (fault)
            judge_reject(judge,
                         "choose_group's %u x %u x %u %s, for a device that allows %u in a group "
                         "and %u x %u x %u by dimension",
                         local[0], local[1], local[2], fault, device[0], device[1], device[2],
                         device[3]);
    }
}
