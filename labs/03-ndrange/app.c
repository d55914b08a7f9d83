// Asks the learner's choose_group what it would do on devices that this machine does not have.
#include "app.h"
#include "problem.h"

cl_int app_after(const struct lab *lab, struct problem *problem)
{
    (void)lab;
    for (size_t i = 0; i < DEVICES; i++) {
        const cl_uint *const row = problem->devices + i * DEVICE_COLUMNS;
        size_t local[GROUP_COLUMNS] = {0, 0, 0};
        choose_group(&(struct limits){row[0], {row[1], row[2], row[3]}}, local);
        for (size_t d = 0; d < GROUP_COLUMNS; d++)
            problem->groups[i * GROUP_COLUMNS + d] =
                local[d] < CL_UINT_MAX ? local[d] : CL_UINT_MAX;
    }
    return CL_SUCCESS;
}
