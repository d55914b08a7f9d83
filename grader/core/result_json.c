// A result record to and from JSON. book/manual/formats.md describes the fields.
#include "core/result.h"

#include "core/fields.h"
#include "core/files.h"
#include "core/list.h"

// The fields of struct timing that are stored under their own names.
#define TIMING_FIELDS(X)                                                                           \
    X(pairs) X(ratio) X(low) X(high) X(limit) X(seconds) X(baseline_seconds) X(bytes) X(flops)

static json_t *timing_to_json(const struct timing *timing)
{
    if (timing->pairs == 0)
        return json_null();
    json_t *const object = json_object();
#define PUT(field) json_object_set_new(object, #field, json_amount(timing->field));
    TIMING_FIELDS(PUT)
    return object;
}

static json_t *lab_fields(const struct result *result)
{
    json_t *const marks = json_object();
    for (int i = 0; i < ASPECT_COUNT; i++)
        json_object_set_new(marks, aspect_names[i],
                            json_pack("{si si}", "score", (int)result->earned[i], "max_score",
                                      (int)result->weight[i]));
    json_t *const cases = json_array();
    EACH (const struct case_result, one, result->cases)
        json_array_append_new(cases, json_pack("{so ss sb}", "name", json_text(one->name), "stage",
                                               one->stage, "right", one->right));
    json_t *const budgets = json_array();
    // clang-format off
    EACH (const struct budget_result, budget, result->budgets)
        json_array_append_new(budgets, json_pack("{so so so so so sb}",
                                                 "name", json_text(budget->name),
                                                 "rule", json_text(budget->rule),
                                                 "case", json_text(budget->case_name),
                                                 "spent", json_amount(budget->spent),
                                                 "allowed", json_amount(budget->allowed),
                                                 "met", budget->met));
    return json_pack("{so so si si so so so so sI sO}",
                     "lab", json_text(result->name),
                     "title", json_text(result->title),
                     "score", (int)result_score(result),
                     "max_score", FULL_SCORE,
                     "marks", marks,
                     "cases", cases,
                     "budgets", budgets,
                     "timing", timing_to_json(&result->timing),
                     "seed", (json_int_t)result->seed,
                     "files", result->files);
    // clang-format on
}

json_t *result_to_json(const struct result *result)
{
    json_t *const object =
        result->title ? lab_fields(result) : json_pack("{so}", "target", json_text(result->name));
    json_t *const findings = json_array();
    EACH (const struct finding, finding, result->findings)
        json_array_append_new(findings, finding_to_json(finding));
    // clang-format off
    json_object_update_new(object, json_pack("{ss so so so so sO so so so so}",
                                             "status", status_name(result->status),
                                             "reason", json_text(result->reason),
                                             "fix", json_text(result->fix),
                                             "findings", findings,
                                             "notices", json_texts(result->notices),
                                             "costs", result->costs,
                                             "device", json_text(result->device),
                                             "driver", json_text(result->driver),
                                             "grader", json_text(result->grader),
                                             "seconds", json_amount(result->seconds)));
    // clang-format on
    if (json_object_size(result->sources) > 0) {
        json_object_set(object, "traces", result->traces);
        json_object_set(object, "sources", result->sources);
    }
    return object;
}

static void read_lab_fields(struct result *result, const json_t *object)
{
    result->title = g_strdup(field_text(object, "title"));
    result->seed = (guint64)json_integer_value(json_object_get(object, "seed"));
    json_object_update(result->files, json_object_get(object, "files"));
    for (int i = 0; i < ASPECT_COUNT; i++) {
        const json_t *const marks =
            json_object_get(json_object_get(object, "marks"), aspect_names[i]);
        result->earned[i] = (unsigned)field_number(marks, "score");
        result->weight[i] = (unsigned)field_number(marks, "max_score");
    }
#define GET(field) result->timing.field = field_number(json_object_get(object, "timing"), #field);
    TIMING_FIELDS(GET)
    size_t i;
    const json_t *item;
    json_array_foreach (json_object_get(object, "cases"), i, item)
        result_case(result, field_text(item, "name"), field_text(item, "stage"),
                    json_is_true(json_object_get(item, "right")));
    json_array_foreach (json_object_get(object, "budgets"), i, item) {
        struct budget_result *const budget = g_new(struct budget_result, 1);
        *budget = (struct budget_result){
            .name = g_strdup(field_text(item, "name")),
            .rule = g_strdup(field_text(item, "rule")),
            .case_name = g_strdup(field_text(item, "case")),
            .spent = field_number(item, "spent"),
            .allowed = field_number(item, "allowed"),
            .met = json_is_true(json_object_get(item, "met")),
        };
        g_ptr_array_add(result->budgets, budget);
    }
}

struct result *result_from_json(const json_t *object)
{
    const bool is_lab = json_object_get(object, "lab") != NULL;
    struct result *const result = result_new(field_text(object, is_lab ? "lab" : "target"));
    if (is_lab)
        read_lab_fields(result, object);
    result->status = field_is(object, "status", "pass")   ? STATUS_PASS
                     : field_is(object, "status", "fail") ? STATUS_FAIL
                                                          : STATUS_INCOMPLETE;
    result->reason = field_copy(object, "reason");
    result->fix = field_copy(object, "fix");
    result->device = field_copy(object, "device");
    result->driver = field_copy(object, "driver");
    g_free(result->grader);
    result->grader = field_copy(object, "grader");
    result->seconds = field_number(object, "seconds");
    field_texts(object, "notices", result->notices);
    json_array_extend(result->costs, json_object_get(object, "costs"));
    json_array_extend(result->traces, json_object_get(object, "traces"));
    json_object_update(result->sources, json_object_get(object, "sources"));
    size_t i;
    const json_t *finding;
    json_array_foreach (json_object_get(object, "findings"), i, finding)
        g_ptr_array_add(result->findings, finding_from_json(finding));
    return result;
}

bool result_store(const struct result *result, const char *path, GError **error)
{
    g_autoptr(json_t) document =
        json_pack("{si s[o]}", "version", RESULT_VERSION, "labs", result_to_json(result));
    g_autofree char *text = json_dumps(document, JSON_COMPACT);
    return file_write(path, text, error);
}

struct result *result_load(const char *path)
{
    g_autoptr(json_t) document = json_load_file(path, 0, NULL);
    const json_t *const lab = json_array_get(json_object_get(document, "labs"), 0);
    return json_is_object(lab) ? result_from_json(lab) : NULL;
}
