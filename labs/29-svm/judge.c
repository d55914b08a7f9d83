// Lab 29's oracle. It needs no tree, since it chooses each query by the record that answers it.
#include "judge.h"
#include "problem.h"

enum {
    DELETED_EVERY = 4,  // as in app.c
    SPARE_ANSWERS = 64, // these kernels are not inspected, so an overrun has to show in the output
    SERIAL_BITS = 18,
};

// The low bits make each key different, and even, so that an odd query is sure to miss.
static uint32_t fresh_key(struct judge *judge, uint32_t serial)
{
    return judge_random(judge) << SERIAL_BITS | serial << 1;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    problem->block_count = judge_size(judge, "blocks");
    problem->block_nodes = judge_size(judge, "nodes");
    const size_t records = problem->block_count * problem->block_nodes;
    const size_t count = problem->query_count = judge_size(judge, "queries");
    const size_t padded = count + SPARE_ANSWERS;
    uint32_t *const keys =
        judge_input(judge, &problem->keys, (struct array){"keys", U32, ON_HOST, .width = records});
    uint32_t *const values = judge_input(judge, &problem->values,
                                         (struct array){"values", U32, ON_HOST, .width = records});
    uint32_t *const queries =
        judge_input(judge, &problem->queries, (struct array){"queries", U32, .width = padded});
    uint32_t *const old_answers =
        judge_input(judge, &problem->answers,
                    (struct array){"answers", U32, .width = padded, .flags = CL_MEM_READ_WRITE});
    uint32_t *const answers = judge_update(judge, "answers");

    for (size_t i = 0; i < records; i++) {
        keys[i] = fresh_key(judge, i);
        values[i] = 1 + judge_below(judge, 999);
    }
    for (size_t i = 0; i < padded; i++)
        answers[i] = old_answers[i] = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const size_t record = i < records ? i : judge_below(judge, records);
        const bool misses = i % 5 == 4;
        queries[i] = keys[record] + misses;
        answers[i] = misses || record % DELETED_EVERY == DELETED_EVERY - 1 ? 0 : values[record];
    }
}
