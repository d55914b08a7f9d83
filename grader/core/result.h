// The record of one grade, or of one `check`. Every output format renders it, and its JSON form is
// what users store: add fields, and never change the meaning of one.
#ifndef FENCELINE_RESULT_H
#define FENCELINE_RESULT_H

#include "core/error.h"
#include "core/finding.h"

enum { RESULT_VERSION = 1, FULL_SCORE = 100 };

#define SECRET_SEED G_MAXUINT64 // in a result that is only to be shown, and must not show it

enum aspect { ASPECT_OUTPUT, ASPECT_RULES, ASPECT_COST, ASPECT_TIME, ASPECT_COUNT };
extern const char *const aspect_names[ASPECT_COUNT];

// A case on which the learner's program ran.
struct case_result {
    char *name;
    char *stage;
    bool right; // its output was
};

// A budget of the lab, on the case that came closest to breaking it or broke it first.
struct budget_result {
    char *name;
    char *rule;
    char *case_name;
    double spent, allowed;
    bool met;
};

// The learner's time over the baseline's. `pairs` is 0 if nothing was timed.
struct timing {
    unsigned pairs;
    double ratio, low, high; // the median, and an interval that holds it 19 times in 20
    double limit;
    double seconds, baseline_seconds; // medians
    double bytes, flops;              // what the problem must move and compute
};

struct result {
    char *name;  // of the lab, or the target of `check`
    char *title; // of the lab; null for `check`
    enum status status;
    char *reason, *fix; // why it is incomplete
    unsigned earned[ASPECT_COUNT], weight[ASPECT_COUNT];
    GPtrArray *findings; // of struct finding, the first cause first
    GPtrArray *notices;  // of text
    GPtrArray *cases;    // of struct case_result
    GPtrArray *budgets;  // of struct budget_result
    struct timing timing;
    json_t *
        costs; // [{"kernel": name or null, "counters": {...}, "lines": [{"file", "line", "counters"}]}]
    json_t *traces;  // the traces of base/protocol.h, each with "file" where it has "program"
    json_t *files;   // the learner's files: {name: SHA-256}
    json_t *sources; // with traces, their text: {path: text}
    guint64 seed;
    char *device, *driver;
    char *grader; // this program's version
    double seconds;
};

struct result *result_new(const char *name);
void result_free(struct result *result);
typedef struct result Result;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

// Takes `finding`. False if its cause was there already, and then it is freed.
bool result_add(struct result *result, struct finding *finding);
void result_notice(struct result *result, const char *format, ...) G_GNUC_PRINTF(2, 3);
void result_case(struct result *result, const char *name, const char *stage, bool right);

// Records that a required check could not run. The first reason is kept.
void result_incomplete(struct result *result, const GError *error);

// Sets the status, and the time since `start` (g_get_monotonic_time). An `obstacle`, which may be
// null, makes it incomplete; but if that is wrong usage, it is copied to `error` and this is false.
bool result_conclude(struct result *result, const GError *obstacle, gint64 start, GError **error);

const struct finding *result_first_error(const struct result *result);
bool result_has(const struct result *result, const char *code);
unsigned result_score(const struct result *result);

// The status of several results together: incomplete before fail before pass.
enum status results_status(const GPtrArray *results);
const char *status_name(enum status status);

json_t *result_to_json(const struct result *result);
struct result *result_from_json(const json_t *object);

// A lab's result in a file of its own, as `grade --format json` prints it. Loading gives null for a
// file that is missing or damaged.
bool result_store(const struct result *result, const char *path, GError **error);
struct result *result_load(const char *path);

#endif
