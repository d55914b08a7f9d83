// Lab 24's oracle.
#include "judge.h"
#include "problem.h"

static uint32_t digest(uint32_t key)
{
    for (int round = 0; round < 4; round++)
        key = (key ^ key >> 15) * 0x2c1b3c6dU;
    return key;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const uint32_t n = problem->n = judge_size(judge, "n");
    problem->room = judge_size(judge, "room");
    struct array table = {.name = "keys", .type = U32, .width = n, .flags = CL_MEM_READ_WRITE};
    uint32_t *const keys = judge_input(judge, &problem->keys, table);
    table.name = "digests";
    judge_input(judge, &problem->digests, table);
    uint32_t *const digests = judge_update(judge, "digests");

    uint32_t left = judge_size(judge, "keys");
    for (uint32_t i = 0; i < n; i++) {
        if (judge_below(judge, n - i) < left) {
            keys[i] = 1 + judge_below(judge, UINT32_MAX);
            digests[i] = digest(keys[i]);
            left--;
        }
    }
}
