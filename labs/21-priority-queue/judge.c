// Lab 21's oracle. A case has n, k, `scores` (how many different ones there can be) and `rising`
// (1 if the scores climb, so that nearly every entry earns a place in the queue).
#include <stdlib.h>

#include "judge.h"
#include "problem.h"

// A prime above any n, so that stepping by it modulo n meets each id once.
static const uint64_t ID_STEP = 2654435761U;

struct entry {
    uint32_t score, id;
};

static int strongest_first(const void *left, const void *right)
{
    const struct entry *const a = left, *const b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

// Inserts into the sorted list `best`, of which `filled` places out of k are taken.
static void insert(struct entry *best, size_t filled, size_t k, struct entry entry)
{
    size_t at = filled;
    for (; at > 0 && strongest_first(&entry, &best[at - 1]) < 0; at--)
        if (at < k)
            best[at] = best[at - 1];
    if (at < k)
        best[at] = entry;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    const size_t k = problem->k = judge_size(judge, "k");
    const uint64_t scores = judge_size(judge, "scores");
    const bool rising = judge_size(judge, "rising");
    struct entry *const entries =
        judge_input(judge, &problem->entries,
                    (struct array){.name = "entries", .type = U32, .width = n, .channels = 2});
    struct entry *const best =
        judge_output(judge, &problem->best,
                     (struct array){.name = "best", .type = U32, .width = k, .channels = 2});
    const uint64_t first_id = judge_below(judge, n);
    for (size_t i = 0; i < n; i++) {
        const uint64_t drawn = judge_random(judge) % scores;
        entries[i].score = rising ? (i * scores + drawn) / n : drawn;
        entries[i].id = (first_id + i * ID_STEP) % n;
        insert(best, i < k ? i : k, k, entries[i]);
    }
}

void review(struct judge *judge)
{
    qsort(judge_actual(judge, "best"), judge_size(judge, "k"), sizeof(struct entry),
          strongest_first);
}
