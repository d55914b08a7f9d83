// Takes in news (base/protocol.h); see evidence.h.
#include "run/evidence.h"

#include <string.h>

#include "core/counters.h"
#include "core/fields.h"
#include "core/list.h"
#include "core/traces.h"
#include "run/diagnostics.h"

// A flood of news must not use up the grader's memory.
enum { MOST_FINDINGS = 50, MOST_MARKS = 8, MOST_NOTICES = 20, MOST_PROGRAMS = 256 };

void evidence_init(struct evidence *evidence, struct sources *sources, struct result *result)
{
    *evidence = (struct evidence){
        .sources = sources,
        .result = result,
        .findings = LIST(finding_free),
        .causes = LIST(finding_free),
        .built = LIST(g_free),
        .tally = json_array(),
    };
}

void evidence_clear(struct evidence *evidence)
{
    g_ptr_array_unref(evidence->findings);
    g_ptr_array_unref(evidence->causes);
    g_ptr_array_unref(evidence->built);
    json_decref(evidence->tally);
    json_decref(evidence->answer);
    g_clear_pointer(&evidence->whereabouts, mark_free);
    g_clear_pointer(&evidence->overrun, finding_free);
    g_free(evidence->uninspected);
}

void evidence_reset(struct evidence *evidence)
{
    g_ptr_array_set_size(evidence->findings, 0);
    g_ptr_array_set_size(evidence->causes, 0);
    json_array_clear(evidence->tally);
}

// Warnings are counted apart, so that they cannot crowd an error out.
// `place` is an index, or -1 for the end.
static void keep(GPtrArray *findings, struct finding *finding, int place)
{
    unsigned alike = 0;
    EACH (const struct finding, known, findings)
        alike += known->warning == finding->warning;
    if (alike < MOST_FINDINGS)
        g_ptr_array_insert(findings, place, finding);
    else
        finding_free(finding);
}

static void take_hello(struct evidence *evidence, const json_t *news)
{
    evidence->strict |= field_is(news, "from", "strict");
    evidence->simulate |= field_is(news, "from", "simulate");
    evidence->sanitized |= json_is_true(json_object_get(news, "sanitized"));
}

static void take_program(struct evidence *evidence, const json_t *news)
{
    GHashTable *const programs = evidence->sources->programs;
    g_auto(GStrv) pieces = g_strsplit(field_text(news, "source"), "\r\n", -1);
    if (evidence->built->len < MOST_PROGRAMS)
        g_ptr_array_add(evidence->built, g_strjoinv("\n", pieces));
    if (g_hash_table_size(programs) < MOST_PROGRAMS)
        g_hash_table_insert(programs, g_strdup(field_text(news, "id")), g_strjoinv("\n", pieces));
}

static void take_build_log(struct evidence *evidence, const json_t *news)
{
    struct finding *const finding = diagnose_kernel_error(
        evidence->sources, field_text(news, "program"), field_text(news, "log"));
    if (!finding_place(finding))
        finding_mark(finding, sources_locate(evidence->sources, news));
    keep(evidence->causes, finding, -1);
}

static int first_in_a_kernel(const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++)
        if (json_object_get(((const struct finding *)findings->pdata[i])->facts, "kernel"))
            return (int)i;
    return -1;
}

static void take_finding(struct evidence *evidence, const json_t *news)
{
    GPtrArray *const list =
        field_is(news, "severity", "cause") ? evidence->causes : evidence->findings;
    struct finding *const finding =
        finding_new(field_text(news, "code"), "%s", field_text(news, "message"));
    finding->warning = field_is(news, "severity", "warning");
    field_texts(news, "notes", finding->notes);
    json_object_update(finding->facts, json_object_get(news, "facts"));
    const json_t *const marks = json_object_get(news, "marks");
    for (size_t i = 0; i < MIN(json_array_size(marks), MOST_MARKS); i++)
        finding_mark(finding, sources_locate(evidence->sources, json_array_get(marks, i)));
    evidence->fatal |= json_is_true(json_object_get(news, "fatal"));
    keep(list, finding,
         json_is_true(json_object_get(news, "before_kernels")) ? first_in_a_kernel(list) : -1);
}

// Only the simulator's word is taken for what kernels did.
static void count(struct evidence *evidence, const char *kernel, const struct mark *place,
                  const char *name, double amount)
{
    const struct counter *const counter = counter_find(name);
    if (counter && amount >= 0 && (kernel || counter->source == COUNTED_HOST))
        tally_add(evidence->tally, kernel, place, counter, name, amount);
}

static void take_counters(struct evidence *evidence, const json_t *news, const char *kernel)
{
    const char *name;
    const json_t *item;
    evidence->accounts += !kernel && json_object_get(json_object_get(news, "values"), "launches");
    json_object_foreach (json_object_get(news, "values"), name, item)
        count(evidence, kernel, NULL, name, json_number_value(item));
    size_t i;
    json_array_foreach (json_object_get(news, "spent"), i, item) {
        struct mark *const place = sources_locate(evidence->sources, json_object_get(item, "mark"));
        if (!place)
            continue;
        count(evidence, kernel, place, field_text(item, "counter"), field_number(item, "amount"));
        mark_free(place);
    }
}

static void take_notice(struct evidence *evidence, const json_t *news)
{
    if (evidence->result->notices->len < MOST_NOTICES)
        result_notice(evidence->result, "%s", field_text(news, "message"));
}

static void take_uninspected(struct evidence *evidence, const json_t *news)
{
    g_free(evidence->uninspected);
    evidence->uninspected = g_strdup_printf("kernel %s was not fully inspected: %s",
                                            field_text(news, "kernel"), field_text(news, "why"));
    if (evidence->result->notices->len < MOST_NOTICES)
        result_notice(evidence->result, "%s", evidence->uninspected);
}

// The two ends of an overrun come by different sockets, and so in either order.
static void take_overrun(struct evidence *evidence, const json_t *news)
{
    const json_t *const mark = json_object_get(news, "mark");
    evidence->overruns += mark ? 1 : -1;
    if (!mark)
        return;
    g_clear_pointer(&evidence->overrun, finding_free);
    evidence->overrun = finding_new("hang", "kernel %s was still running when its time ran out",
                                    field_text(news, "kernel"));
    finding_mark(evidence->overrun, sources_locate(evidence->sources, mark));
    finding_note(evidence->overrun, "it ran too long to inspect, and the driver did not finish it "
                                    "either; if it is only slow, raise --timeout");
}

static void take_trouble(struct evidence *evidence, const json_t *news)
{
    g_autoptr(GError) error = NULL;
    unable(&error, field_text(news, "fix"), "%s", field_text(news, "message"));
    result_incomplete(evidence->result, error);
}

static void take_trace(struct evidence *evidence, const json_t *news)
{
    json_t *const trace = json_deep_copy(news);
    struct mark *const place = sources_locate(evidence->sources, news);
    if (place) {
        json_object_set_new(trace, "file", json_text(place->file));
        json_object_set_new(trace, "line", json_integer(place->line));
        mark_free(place);
    }
    traces_keep(evidence->result->traces, trace);
}

static void take_whereabouts(struct evidence *evidence, const json_t *news)
{
    g_clear_pointer(&evidence->whereabouts, mark_free);
    evidence->whereabouts = sources_locate(evidence->sources, json_object_get(news, "mark"));
    evidence->sightings++;
}

void evidence_take(struct evidence *evidence, const json_t *news, bool from_simulator)
{
    static const struct {
        const char *type;
        void (*take)(struct evidence *, const json_t *);
    } takers[] = {
        {"hello", take_hello},     {"program", take_program}, {"build-log", take_build_log},
        {"finding", take_finding}, {"notice", take_notice},   {"uninspected", take_uninspected},
        {"trouble", take_trouble}, {"trace", take_trace},     {"whereabouts", take_whereabouts},
        {"overrun", take_overrun},
    };
    evidence->simulator |= from_simulator;
    for (size_t i = 0; i < G_N_ELEMENTS(takers); i++)
        if (field_is(news, "type", takers[i].type))
            takers[i].take(evidence, news);
    if (field_is(news, "type", "counters"))
        take_counters(evidence, news, from_simulator ? field_text(news, "kernel") : NULL);
    if (from_simulator && field_is(news, "type", "answer")) {
        json_decref(evidence->answer);
        evidence->answer = json_deep_copy(news);
        evidence->answers++;
    }
}

bool evidence_has_error(const struct evidence *evidence)
{
    EACH (const struct finding, finding, evidence->findings)
        if (!finding->warning)
            return true;
    return false;
}

bool finding_is_probing(const struct finding *cause)
{
    return g_str_has_prefix(field_text(cause->facts, "call"), "clGet") ||
           field_is(cause->facts, "error", "CL_DEVICE_NOT_FOUND");
}

bool evidence_blame_call(struct evidence *evidence)
{
    GPtrArray *const causes = evidence->causes;
    if (causes->len == 0)
        return false;
    guint blamed = 0;
    while (blamed + 1 < causes->len && finding_is_probing(causes->pdata[blamed]))
        blamed++;
    // What follows a failed call is its consequence; a broken rule before it may be its cause.
    g_ptr_array_insert(evidence->findings,
                       evidence->fatal && evidence->findings->len ? (int)evidence->findings->len - 1
                                                                  : -1,
                       g_ptr_array_steal_index(causes, blamed));
    g_ptr_array_set_size(causes, 0);
    return true;
}
