// Lab 25's application. It has one array of samples, and records over it again and again.
#include "app.h"
#include "problem.h"

static void record(cl_uint *samples, cl_uint n)
{
    for (cl_uint i = 0; i < n; i++)
        samples[i] = i;
    app_count("app_recordings", 1);
}

cl_int app_before(const struct lab *lab, struct problem *problem)
{
    (void)lab;
    problem->record = record;
    return CL_SUCCESS;
}

cl_int app_after(const struct lab *lab, struct problem *problem)
{
    (void)lab;
    (void)problem;
    return CL_SUCCESS;
}
