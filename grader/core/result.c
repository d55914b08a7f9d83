// Building up a result record; see result.h. Its JSON form is in result_json.c.
#include "core/result.h"

#include <string.h>

#include "core/list.h"
#include "core/text.h"

const char *const aspect_names[ASPECT_COUNT] = {"output", "rules", "cost", "time"};

static void case_result_free(struct case_result *one)
{
    g_free(one->name);
    g_free(one->stage);
    g_free(one);
}

static void budget_result_free(struct budget_result *budget)
{
    g_free(budget->name);
    g_free(budget->rule);
    g_free(budget->case_name);
    g_free(budget);
}

struct result *result_new(const char *name)
{
    struct result *const result = g_new(struct result, 1);
    *result = (struct result){
        .name = g_strdup(name),
        .findings = LIST(finding_free),
        .notices = LIST(g_free),
        .cases = LIST(case_result_free),
        .budgets = LIST(budget_result_free),
        .costs = json_array(),
        .traces = json_array(),
        .files = json_object(),
        .sources = json_object(),
        .grader = g_strdup(VERSION),
    };
    return result;
}

void result_free(struct result *result)
{
    char *const texts[] = {result->name,   result->title,  result->reason, result->fix,
                           result->device, result->driver, result->grader};
    GPtrArray *const lists[] = {result->findings, result->notices, result->cases, result->budgets};
    json_t *const values[] = {result->costs, result->traces, result->files, result->sources};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        json_decref(values[i]);
    g_free(result);
}

bool result_add(struct result *result, struct finding *finding)
{
    guint errors = 0;
    EACH (const struct finding, known, result->findings) {
        if (finding_same_cause(known, finding) && known->warning <= finding->warning) {
            finding_free(finding);
            return false;
        }
        errors += !known->warning;
    }
    g_ptr_array_insert(result->findings, finding->warning ? -1 : (int)errors, finding);
    return true;
}

void result_notice(struct result *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *notice = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(result->notices, notice, g_str_equal, NULL))
        g_ptr_array_add(result->notices, g_steal_pointer(&notice));
}

void result_case(struct result *result, const char *name, const char *stage, bool right)
{
    struct case_result *const one = g_new(struct case_result, 1);
    *one = (struct case_result){g_strdup(name), g_strdup(stage), right};
    g_ptr_array_add(result->cases, one);
}

void result_incomplete(struct result *result, const GError *error)
{
    if (result->reason)
        return;
    result->reason = error_cause(error);
    result->fix = error_fix(error);
}

bool result_conclude(struct result *result, const GError *obstacle, gint64 start, GError **error)
{
    if (obstacle && error_status(obstacle) == STATUS_USAGE) {
        g_propagate_error(error, g_error_copy(obstacle));
        return false;
    }
    if (obstacle)
        result_incomplete(result, obstacle);
    result->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    result->status = result->reason               ? STATUS_INCOMPLETE
                     : result_first_error(result) ? STATUS_FAIL
                                                  : STATUS_PASS;
    return true;
}

const struct finding *result_first_error(const struct result *result)
{
    const struct finding *const first = result->findings->len ? result->findings->pdata[0] : NULL;
    return first && !first->warning ? first : NULL;
}

bool result_has(const struct result *result, const char *code)
{
    EACH (const struct finding, finding, result->findings)
        if (strcmp(finding->code, code) == 0)
            return true;
    return false;
}

unsigned result_score(const struct result *result)
{
    unsigned score = 0;
    for (int aspect = 0; aspect < ASPECT_COUNT; aspect++)
        score += result->earned[aspect];
    return score;
}

enum status results_status(const GPtrArray *results)
{
    enum status status = STATUS_PASS;
    EACH (const struct result, result, results)
        status = MAX(status, result->status);
    return status;
}

const char *status_name(enum status status)
{
    return status == STATUS_PASS ? "pass" : status == STATUS_FAIL ? "fail" : "incomplete";
}
