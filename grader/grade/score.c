// The marks. Output is marked by part, half for regular cases and half for awkward ones. Rules earn
// marks only with a right output, and cost and time only with clean rules. Going round the lab's
// mechanism earns nothing. Shares are rounded down, so only a pass has full marks.
#include <string.h>

#include "core/list.h"
#include "grade/grading.h"

bool cases_share_marks(const struct lab_case *a, const struct lab_case *b)
{
    return !a->fault && !b->fault && a->awkward == b->awkward && strcmp(a->part, b->part) == 0;
}

// A large case counts only if the grade got as far as the stage that runs it.
static bool group_is_right(const struct grading *grading, const struct lab_case *member)
{
    for (guint i = 0; i < grading->lab->cases->len; i++) {
        const struct lab_case *const one = grading->lab->cases->pdata[i];
        if (cases_share_marks(one, member) && grading->states[i] != CASE_RIGHT &&
            (!one->large || grading->verified))
            return false;
    }
    return member->awkward || !grading->wrong_when_timed;
}

static const struct lab_case *first_of_group(const struct definition *lab,
                                             const struct lab_case *member)
{
    EACH (const struct lab_case, one, lab->cases)
        if (cases_share_marks(one, member))
            return one;
    return NULL;
}

static unsigned cost_marks(const struct grading *grading)
{
    unsigned budgets = 0;
    unsigned met = 0;
    EACH (const struct rule, rule, grading->lab->rules)
        budgets += !rule->required;
    EACH (const struct budget_result, budget, grading->result->budgets)
        met += budget->met;
    return budgets ? grading->lab->weights[ASPECT_COST] * met / budgets : 0;
}

void give_marks(const struct grading *grading)
{
    const unsigned *const weights = grading->lab->weights;
    unsigned *const earned = grading->result->earned;
    memcpy(grading->result->weight, weights, sizeof grading->result->weight);
    unsigned groups = 0;
    unsigned right = 0;
    EACH (const struct lab_case, one, grading->lab->cases)
        if (first_of_group(grading->lab, one) == one) {
            groups++;
            right += group_is_right(grading, one);
        }
    if (grading->went_round || groups == 0)
        return;
    earned[ASPECT_OUTPUT] = weights[ASPECT_OUTPUT] * right / groups;
    if (right < groups || grading->broke_rules)
        return;
    earned[ASPECT_RULES] = weights[ASPECT_RULES];
    earned[ASPECT_COST] = cost_marks(grading);
    earned[ASPECT_TIME] = grading->quick_enough ? weights[ASPECT_TIME] : 0;
}
