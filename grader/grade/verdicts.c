// Turns a case's evidence and outputs into the findings of the result; see grading.h.
#include <string.h>

#include "core/fields.h"
#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "core/text.h"
#include "grade/compare.h"
#include "grade/grading.h"
#include "grade/picture.h"

// A smaller output cannot show a pattern, so a later case may show its fault better.
enum { TELLING_ELEMENTS = 16 };

static void add_option(GString *command, const char *name, const char *value)
{
    g_autofree char *quoted = value ? text_quoted(value) : NULL;
    if (quoted)
        g_string_append_printf(command, " --%s %s", name, quoted);
}

static char *rerun_command(const struct grading *grading)
{
    GString *const command = g_string_new("");
    g_string_printf(command, "%s grade %02u", kit_command(), grading->lab->number);
    add_option(command, "from", grading->options->from);
    add_option(command, "device", grading->options->device);
    g_string_append_printf(command, " --seed %" G_GUINT64_FORMAT, grading->options->seed);
    return g_string_free(command, FALSE);
}

void report(struct grading *grading, struct finding *finding, const struct lab_case *one)
{
    if (one) {
        json_object_set_new(finding->facts, "case", json_text(one->name));
        g_ptr_array_insert(finding->notes, 0,
                           g_strdup_printf("on case %s (%s)", one->name, one->shown));
    }
    finding->rerun = grading->options->untrusted ? NULL : rerun_command(grading);
    result_add(grading->result, finding);
}

void announce(struct grading *grading)
{
    const struct finding *const first = result_first_error(grading->result);
    if (first && !grading->announced && grading->options->on_first_error)
        grading->options->on_first_error(first);
    grading->announced = first != NULL;
}

void report_evidence(struct grading *grading, struct runner *runner, const struct lab_case *one,
                     bool output_right)
{
    struct evidence *const evidence = &runner->session->evidence;
    while (evidence->findings->len > 0) {
        struct finding *const finding = g_ptr_array_steal_index(evidence->findings, 0);
        grading->broke_rules |= !finding->warning;
        grading->went_round |= strcmp(finding->code, "tampering") == 0;
        if (output_right && !finding->warning)
            finding_note(finding,
                         "on this case and device the output was right all the same, by luck");
        report(grading, finding, one);
    }
    evidence_reset(evidence);
}

static struct mark *main_store(const json_t *tally)
{
    return tally_spender(tally, "global_stores", "most results are stored here");
}

struct mark *suspect_line(const struct grading *grading, const json_t *tally)
{
    struct mark *store = main_store(tally);
    store = store ? store : tally_spender(tally, "global_atomics", "most results are updated here");
    return store ? store
                 : source_search(grading->sources->files->pdata[0], "cl_int run(",
                                 "in this function");
}

static struct mark *store_to(const json_t *tally, const char *array)
{
    g_autofree char *element = g_strdup_printf(" %s[", array);
    struct mark *store = tally_spender_with(tally, "global_stores", element, "it is stored here");
    store = store ? store : main_store(tally);
    return store ? store : tally_spender_with(tally, "global_atomics", array, "it is updated here");
}

// The host's tally does not say what a line launches. Of several kernels, only the name can tell.
static struct mark *launch_of(const json_t *tally, const struct mark *store)
{
    const bool one_kernel = json_array_size(tally) == 2; // and the host
    const char *const kernel = store ? tally_kernel_at(tally, store) : NULL;
    const char *const label = "the kernel is launched here";
    if (one_kernel)
        return tally_spender(tally, "launches", label);
    struct mark *const named = kernel ? tally_spender_with(tally, "launches", kernel, label) : NULL;
    return named ? named : tally_spender(tally, "launches", "one of the launches is made here");
}

// Which line is at fault is not known. These are the ones that a reader should look at first.
static void mark_suspects(const struct grading *grading, struct finding *finding,
                          const json_t *tally)
{
    // The kernel's comes first: the launch cannot show what an empty kernel would do.
    for (guint i = grading->sources->files->len; i-- > 0;)
        finding_mark(finding, source_search(grading->sources->files->pdata[i], "TODO",
                                            "this is still to do"));
    EACH (const struct source, source, grading->sources->files)
        if (grading->judge->rejection && grading->judge->blamed && !finding_place(finding))
            finding_mark(finding, source_search(source, grading->judge->blamed, "look here"));
    if (finding_place(finding))
        return;
    struct mark *const store = store_to(tally, field_text(finding->facts, "array"));
    struct mark *const launch = launch_of(tally, store);
    const bool unwritten =
        field_number(finding->facts, "unwritten") == field_number(finding->facts, "wrong");
    finding_mark(finding, unwritten ? launch : store);
    finding_mark(finding, unwritten ? store : launch);
    if (!finding_place(finding))
        finding_mark(finding, suspect_line(grading, NULL));
}

static void draw_difference(const struct grading *grading, struct finding *finding,
                            const struct problem_array *array)
{
    g_autofree char *name = g_strdup_printf("%s-%s-wrong", grading->lab->name, array->shape.name);
    g_autofree char *path = picture_write_difference(array, grading->options->pictures, name, NULL);
    g_autofree char *shown = path ? path_shown(path) : NULL;
    if (shown)
        finding_note(finding, "%s shows expected, actual and their difference", shown);
}

static bool is_telling(const struct finding *mismatch)
{
    return mismatch && field_number(mismatch->facts, "elements") >= TELLING_ELEMENTS;
}

static void keep_mismatch(struct grading *grading, const struct problem_array *array,
                          const struct lab_case *one, const json_t *tally)
{
    const struct finding *const kept = grading->mismatch;
    const double elements = array ? (double)array->compared : TELLING_ELEMENTS;
    if (is_telling(kept) || (kept && field_number(kept->facts, "elements") >= elements))
        return;
    struct finding *const finding =
        array ? describe_difference(array)
              : finding_new("wrong-output", "%s", grading->judge->rejection);
    json_object_set_new(finding->facts, "elements", json_amount(elements));
    json_object_set_new(finding->facts, "case", json_text(one->name));
    finding_read(finding, grading->lab->number, grading->lab->read);
    mark_suspects(grading, finding, tally);
    if (array && array->shape.picture && grading->options->pictures)
        draw_difference(grading, finding, array);
    g_clear_pointer(&grading->mismatch, finding_free);
    grading->mismatch = finding;
}

bool outputs_are_right(struct grading *grading, const struct runner *runner)
{
    const struct evidence *const evidence = &runner->session->evidence;
    struct judge *const judge = grading->judge;
    judge->tally = evidence->strict ? evidence->tally : NULL;
    if (grading->oracle.review && !judge->reviewed)
        grading->oracle.review(judge);
    judge->reviewed = true;
    return !judge->rejection && !first_wrong_array(judge);
}

bool judge_outputs(struct grading *grading, struct runner *runner, const struct lab_case *one)
{
    if (outputs_are_right(grading, runner))
        return true;
    const struct judge *const judge = grading->judge;
    if (!result_has(grading->result, "wrong-output"))
        keep_mismatch(grading, judge->rejection ? NULL : first_wrong_array(judge), one,
                      runner->session->evidence.tally);
    return false;
}

void report_mismatch(struct grading *grading, bool last_chance)
{
    if (!grading->mismatch || !(last_chance || is_telling(grading->mismatch)))
        return;
    struct finding *const finding = g_steal_pointer(&grading->mismatch);
    report(grading, finding,
           definition_case(grading->lab, field_text(finding->facts, "case"), NULL));
}
