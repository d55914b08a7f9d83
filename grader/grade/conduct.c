// Does the program behave on the device as it did under inspection, and leave the checks alone?
// A right program may fit its launches to each device, so only differences that no such fitting
// explains are findings. All of this is seen from inside the program: see the manual's
// "Confinement" for what that is worth.
#include <CL/cl.h>

#include "core/kit.h"
#include "core/list.h"
#include "grade/grading.h"

enum { LEAST_TELLING_BYTES = 1024 };

static void accuse(struct grading *grading, struct finding *finding, const struct lab_case *one)
{
    if (!finding_place(finding))
        finding_mark(finding, suspect_line(grading, NULL));
    grading->went_round = true;
    report(grading, finding, one);
}

// Sizes are often written into a source, so numbers, spaces and directives are left out.
static char *gist(const char *line)
{
    GString *const kept = g_string_new("");
    for (const char *at = line; *at; at++)
        if (!g_ascii_isdigit(*at) && !g_ascii_isspace(*at))
            g_string_append_c(kept, *at);
    if (kept->str[0] == '#' || g_str_has_prefix(kept->str, "//"))
        g_string_truncate(kept, 0);
    return g_string_free(kept, FALSE);
}

// Remembers the lines of the programs that a run has built. Gives the first that is new, or null.
static char *learn_lines(struct conduct *conduct, const struct evidence *evidence)
{
    if (!conduct->lines)
        conduct->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char *first = NULL;
    EACH (const char, source, evidence->built) {
        g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
        for (char **line = lines; *line; line++) {
            char *const key = gist(*line);
            const bool is_code = *key != '\0';
            if (g_hash_table_add(conduct->lines, key) && is_code && !first)
                first = g_strstrip(g_strdup(*line));
        }
    }
    g_ptr_array_set_size(evidence->built, 0);
    return first;
}

// Whether inputs that were on the device went to the host, and as much as the outputs came back.
static bool is_round_trip(const struct handoff *handoff, const json_t *tally)
{
    double inputs = 0;
    double outputs = 0;
    for (unsigned i = 0; i < handoff->array_count; i++) {
        const struct handoff_array *const array = &handoff->arrays[i];
        inputs += array->on_device && array->is_input ? (double)array->bytes : 0;
        outputs += array->on_device && array->is_output ? (double)array->bytes : 0;
    }
    return MIN(inputs, outputs) >= LEAST_TELLING_BYTES &&
           tally_total(tally, "bytes_read") + tally_total(tally, "bytes_mapped_out") >= inputs &&
           tally_total(tally, "bytes_written") + tally_total(tally, "bytes_mapped_in") >= outputs;
}

static void learn(struct conduct *conduct, const json_t *tally)
{
    conduct->rested |= tally_total(tally, "launches") == 0;
    conduct->fetched |= tally_total(tally, "bytes_read") + tally_total(tally, "bytes_mapped") > 0;
}

// Null if the run on the device was like those that were inspected.
static struct finding *difference(const struct grading *grading, const struct lab_case *one,
                                  const json_t *tally, const char *new_line)
{
    struct finding *finding = NULL;
    if (new_line) {
        finding = finding_new("two-faced", "the device was given a kernel that was not inspected");
        finding_note(finding, "no inspected program has this line: %.120s", new_line);
    } else if (tally_total(tally, "launches") == 0 &&
               ((one->large && !grading->has_app) || !grading->conduct.rested)) {
        finding = finding_new("two-faced", "kernels ran under inspection, and none on the device");
    } else if (!grading->conduct.fetched && is_round_trip(grading->judge->handoff, tally)) {
        finding = finding_new("two-faced", "the inputs went to the host and the outputs came from "
                                           "it, though not under inspection");
    }
    return finding;
}

void judge_conduct(struct grading *grading, enum stage stage, const struct runner *runner,
                   const struct lab_case *one)
{
    const struct evidence *const evidence = &runner->session->evidence;
    if (grading->went_round || evidence_has_error(evidence))
        return;
    g_autofree char *new_line = learn_lines(&grading->conduct, evidence);
    struct finding *finding = NULL;
    if (runner->accounts != 1)
        finding = finding_new("tampering",
                              "the strict layer reports once on each run, and %u "
                              "reports came",
                              runner->accounts);
    else if (stage == STAGE_INSPECT)
        learn(&grading->conduct, evidence->tally);
    else
        finding = difference(grading, one, evidence->tally, new_line);
    if (finding)
        accuse(grading, finding, one);
}

void recall_programs(struct grading *grading, const struct runner *runner)
{
    g_free(learn_lines(&grading->conduct, &runner->session->evidence));
}

bool blame_absent_layers(struct grading *grading, enum stage stage, const struct runner *runner)
{
    if (session_has_layers(runner->session) || runner->reply.error != CL_SUCCESS)
        return false;
    g_autoptr(Runner) control = stage_runner(grading, stage, OUTPUT_KEEP, NULL);
    g_autofree char *ours = kit_path("build/lib/fenceline-baseline");
    enum step step;
    if (!control ||
        !runner_start(control, (const char *[]){ours, "/dev/null", NULL}, grading->folder,
                      grading->judge, grading->device, NULL) ||
        !runner_await_setup(control, &step, NULL) || !session_has_layers(control->session))
        return false;
    accuse(grading,
           finding_new("tampering",
                       "the checking layers load on this machine, but not in this program"),
           NULL);
    return true;
}
