// Holds a case's counters against the lab's [require] and [budget] rules; see grading.h.
#include <string.h>

#include "core/fields.h"
#include "core/list.h"
#include "grade/grading.h"

struct finding *mechanism_finding(struct grading *grading, const struct rule *rule, const char *how)
{
    struct finding *const finding = finding_new(
        "mechanism", "the output is right, but not by way of %s", grading->lab->mechanism);
    finding_note(finding, "%s", how);
    finding_note(finding, "%s", rule->why);
    finding_read(finding, grading->lab->number, rule->read);
    json_object_set_new(finding->facts, "rule", json_text(rule->name));
    grading->went_round = true;
    return finding;
}

static char *left_side(const struct rule *rule)
{
    return g_strchomp(g_strndup(rule->formula, strcspn(rule->formula, "<>=")));
}

static char *describe(const struct rule *rule, const struct comparison *outcome)
{
    static const char *const relations[] = {
        [AT_MOST] = "at most", [AT_LEAST] = "at least", [EXACTLY] = "exactly"};
    g_autofree char *left = left_side(rule);
    return g_strdup_printf("%s is %.8g where it must be %s %.8g", left, outcome->left,
                           relations[outcome->relation], outcome->right);
}

// The rule's first counter or, when a sum of several is too high, the greatest. Null if it has none.
static char *blamed_counter(const struct rule *rule, bool overspent, const json_t *tally)
{
    g_autofree char *left = left_side(rule);
    g_auto(GStrv) terms = g_strsplit_set(left, " +", -1);
    const char *blamed = rule->counter;
    for (char **term = terms; overspent && *term; term++)
        if (counter_find(*term) && tally_total(tally, *term) > tally_total(tally, blamed))
            blamed = *term;
    return g_strdup(blamed);
}

// For a counter that is booked to no line, the line that decides it; null if none is known.
static struct mark *deciding_line(const struct grading *grading, const char *counter,
                                  const json_t *tally)
{
    static const struct {
        const char *prefix;   // of the counters' names
        const char *stand_in; // a counter that is booked to the line, or else
        const char *text;     // what the host's line holds
        const char *label;
    } lines[] = {
        {"work_items", "launches", NULL, "the range is launched here"},
        {"most_groups", "launches", NULL, "the range is launched here"},
        {"largest_group", "launches", NULL, "the range is launched here"},
        {"group_items", "launches", NULL, "the range is launched here"},
        {"launch_dimensions", "launches", NULL, "the range is launched here"},
        {"required_size_launches", "local_bytes", NULL, "this kernel declares no size"},
        {"polls", NULL, "CL_EVENT_COMMAND_EXECUTION_STATUS", "the host polls here"},
        {"kernel_limit_queries", NULL, "cl_int setup(", "ask in this function"},
        {"pipe_capacity", NULL, "clCreatePipe(", "the pipe is created here"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        if (g_str_has_prefix(counter, lines[i].prefix))
            return lines[i].stand_in ? tally_spender(tally, lines[i].stand_in, lines[i].label)
                                     : source_search(grading->sources->files->pdata[0],
                                                     lines[i].text, lines[i].label);
    return NULL;
}

static struct mark *blamed_line(const struct grading *grading, const struct rule *rule,
                                const char *counter, bool overspent, const json_t *tally)
{
    struct mark *mark =
        rule->narrowed_by ? tally_spender(tally, rule->narrowed_by, "in this kernel") : NULL;
    if (counter && overspent && !mark)
        mark = tally_spender(tally, counter, "this line adds the most");
    if (counter && !mark)
        mark = deciding_line(grading, counter, tally);
    return mark ? mark : suspect_line(grading, rule->source == COUNTED_HOST ? NULL : tally);
}

static void report_miss(struct grading *grading, const struct rule *rule,
                        const struct lab_case *one, const struct comparison *outcome,
                        const json_t *tally)
{
    g_autofree char *how = describe(rule, outcome);
    struct finding *finding;
    if (rule->required) {
        finding = mechanism_finding(grading, rule, how);
    } else {
        finding = finding_new("budget", "the budget for %s is missed: %s", rule->name, how);
        finding_note(finding, "%s", rule->why);
        finding_read(finding, grading->lab->number, rule->read);
        json_object_set_new(finding->facts, "rule", json_text(rule->name));
    }
    const bool overspent = outcome->left > outcome->right;
    g_autofree char *counter = blamed_counter(rule, overspent, tally);
    if (counter)
        g_ptr_array_insert(finding->notes, (int)finding->notes->len - 1,
                           g_strdup_printf("the rule is %s\n%s counts %s", rule->formula, counter,
                                           counter_find(counter)->meaning));
    finding_mark(finding, blamed_line(grading, rule, counter, overspent, tally));
    report(grading, finding, one);
}

// How much of its allowance a case used; a miss is above 1.
static double strain(double spent, double allowed, enum relation relation)
{
    return relation == AT_LEAST ? (allowed + 1) / (spent + 1) : (spent + 1) / (allowed + 1);
}

// False if the rule had been missed already.
static bool record(struct result *result, const struct rule *rule, const struct lab_case *one,
                   const struct comparison *outcome)
{
    struct budget_result *budget = NULL;
    EACH (struct budget_result, known, result->budgets)
        if (strcmp(known->name, rule->name) == 0)
            budget = known;
    if (budget && !budget->met)
        return false;
    if (budget && outcome->holds &&
        strain(outcome->left, outcome->right, outcome->relation) <
            strain(budget->spent, budget->allowed, outcome->relation))
        return true;
    if (!budget) {
        budget = g_new(struct budget_result, 1);
        *budget =
            (struct budget_result){.name = g_strdup(rule->name), .rule = g_strdup(rule->formula)};
        g_ptr_array_add(result->budgets, budget);
    }
    g_free(budget->case_name);
    budget->case_name = g_strdup(one->name);
    budget->spent = outcome->left;
    budget->allowed = outcome->right;
    budget->met = outcome->holds;
    return true;
}

void apply_rules(struct grading *grading, const struct lab_case *one, const json_t *tally,
                 enum counter_source counted)
{
    // What is required comes first: once it is missed, budgets are beside the point.
    for (int required = true; required >= false; required--)
        EACH (const struct rule, rule, grading->lab->rules) {
            if (rule->required != required || !rule->formula || rule->source > counted ||
                !rule_applies(rule, one) || grading->went_round)
                continue;
            const struct comparison outcome = rule_compare(rule, one, tally);
            if ((rule->required || record(grading->result, rule, one, &outcome)) && !outcome.holds)
                report_miss(grading, rule, one, &outcome, tally);
        }
}
