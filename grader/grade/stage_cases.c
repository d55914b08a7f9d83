// The inspect and verify stages: one program solves the lab's cases, smallest first.
#include <string.h>

#include "core/list.h"
#include "grade/grading.h"

enum { SPOILT_SECONDS = 3 };

static const char *const stage_names[] = {[STAGE_INSPECT] = "inspect", [STAGE_VERIFY] = "verify"};

struct sitting {
    struct grading *grading;
    enum stage stage;
    struct runner *runner;
    bool any_right;
    bool any_staged; // a case has had a failure staged
    bool abandoned;  // the program cannot go on, and starting it again would not help
};

static bool await_setup(struct sitting *sitting, GError **error)
{
    enum step step;
    if (!runner_await_setup(sitting->runner, &step, error)) {
        sitting->abandoned = blame_absent_layers(sitting->grading, sitting->stage, sitting->runner);
        if (sitting->abandoned)
            g_clear_error(error);
        return sitting->abandoned;
    }
    if (step == STEP_REFUSED)
        runner_blame(sitting->runner);
    sitting->abandoned = step != STEP_DONE;
    // Otherwise the evidence stays: a call that failed in a set-up that went on may explain a case.
    if (sitting->abandoned || evidence_has_error(&sitting->runner->session->evidence))
        report_evidence(sitting->grading, sitting->runner, NULL, false);
    return true;
}

// After a crash, the other cases can still earn their marks.
static bool restart(struct sitting *sitting, GError **error)
{
    runner_free(sitting->runner);
    sitting->runner = stage_runner(sitting->grading, sitting->stage, OUTPUT_KEEP, error);
    return sitting->runner &&
           stage_start(sitting->grading, sitting->runner,
                       sitting->stage == STAGE_INSPECT ? FLAVOUR_SANITIZED : FLAVOUR_PLAIN,
                       error) &&
           await_setup(sitting, error);
}

static enum counter_source to_count(const struct sitting *sitting, const struct lab_case *one)
{
    enum counter_source source = sitting->stage == STAGE_INSPECT ? COUNTED_KERNEL : COUNTED_HOST;
    EACH (const struct rule, rule, sitting->grading->lab->rules)
        if (sitting->stage == STAGE_INSPECT && rule_applies(rule, one))
            source = MAX(source, rule->source);
    return source;
}

static bool pose_case(const struct sitting *sitting, const struct lab_case *one, const char *spoil,
                      GError **error)
{
    struct grading *const grading = sitting->grading;
    if (!problem_pose(grading->judge, &grading->oracle, one, grading->options->seed,
                      2 * sitting->stage + (spoil != NULL), error))
        return false;
    session_simulate(sitting->runner->session,
                     &(struct simulation){.seed = judge_random(grading->judge),
                                          .count = !spoil && to_count(sitting, one) == COUNTED_COST,
                                          .spoil = spoil});
    return true;
}

// The strict layer has staged a failure, which `run` must pass on.
static void judge_staged_fault(const struct sitting *sitting, const struct lab_case *one,
                               enum step step)
{
    struct grading *const grading = sitting->grading;
    struct evidence *const evidence = &sitting->runner->session->evidence;
    g_autofree char *call = g_strndup(one->fault, strcspn(one->fault, ":"));
    const char *const failed = strcmp(call, "event") == 0 ? "a command" : call;
    // A program that never makes the call has had no error to ignore.
    if (step == STEP_DONE && tally_total(evidence->tally, "faults_staged") > 0) {
        struct finding *const finding = finding_new(
            "ignored-error", "%s failed, and run returned CL_SUCCESS all the same", failed);
        const struct mark *const place =
            evidence->causes->len ? finding_place(evidence->causes->pdata[0]) : NULL;
        finding_mark(finding, place ? mark_new(place->file, place->line, place->text, "this fails")
                                    : suspect_line(grading, NULL));
        g_ptr_array_insert(evidence->findings, 0, finding);
    }
    EACH (struct finding, finding, evidence->findings)
        finding_note(finding, "the grader staged a failure of %s, as a full device might cause",
                     failed);
    report_evidence(grading, sitting->runner, one, false);
}

static bool judge_case(struct sitting *sitting, const struct lab_case *one, enum step step)
{
    struct grading *const grading = sitting->grading;
    struct evidence *const evidence = &sitting->runner->session->evidence;
    const bool right = step == STEP_DONE && judge_outputs(grading, sitting->runner, one);
    if (step == STEP_REFUSED)
        runner_blame(sitting->runner);
    else if (step == STEP_DONE && !right)
        evidence_blame_call(evidence);
    if (right)
        judge_conduct(grading, sitting->stage, sitting->runner, one);
    g_autoptr(json_t) tally = json_copy(evidence->tally);
    const bool clean = !evidence_has_error(evidence);
    report_evidence(grading, sitting->runner, one, right);
    report_mismatch(grading, false);
    if (right && clean)
        apply_rules(grading, one, tally, to_count(sitting, one));
    if (sitting->stage == STAGE_INSPECT) {
        grading->launched |= tally_total(tally, "work_items") > 0 || evidence->uninspected;
        if (right)
            trace_origin(grading, sitting->runner);
        if (to_count(sitting, one) == COUNTED_COST ||
            json_array_size(grading->result->costs) == 0) {
            json_array_clear(grading->result->costs);
            json_array_extend(grading->result->costs, tally);
        }
    }
    sitting->any_right |= right;
    return right;
}

// Once a case is wrong, the others of its part and kind can change no mark.
static bool is_settled(const struct grading *grading, const struct lab_case *one)
{
    for (guint i = 0; i < grading->lab->cases->len; i++) {
        const struct lab_case *const other = grading->lab->cases->pdata[i];
        if (grading->states[i] == CASE_WRONG && (one->fault || cases_share_marks(one, other)))
            return true;
    }
    return false;
}

// PoCL 3 to 7 miscompile some right kernels, such as one with a return, a barrier and a nested `if`.
// So a program that was sound on the simulator and goes wrong there gets a second hearing.
static bool may_be_miscompiled(const struct sitting *sitting, enum step step)
{
    struct grading *const grading = sitting->grading;
    if (sitting->stage != STAGE_VERIFY || grading->careful_driver ||
        !device_is_pocl(grading->device) || result_first_error(grading->result))
        return false;
    const struct evidence *const evidence = &sitting->runner->session->evidence;
    return step == STEP_DONE
               ? !evidence_has_error(evidence) && !outputs_are_right(grading, sitting->runner)
               : step == STEP_DIED && evidence->fatal;
}

// Leaves `step` alone if the sitting has been abandoned.
static bool solve_case(struct sitting *sitting, const struct lab_case *one, enum step *step,
                       GError **error)
{
    if ((!sitting->runner->alive && !restart(sitting, error)) ||
        !pose_case(sitting, one, NULL, error))
        return false;
    if (sitting->abandoned)
        return true;
    *step = runner_solve(sitting->runner);
    if (!may_be_miscompiled(sitting, *step))
        return true;
    sitting->grading->careful_driver = true;
    sitting->runner->alive = false;
    return solve_case(sitting, one, step, error);
}

static bool try_case(struct sitting *sitting, guint index, GError **error)
{
    struct grading *const grading = sitting->grading;
    const struct lab_case *const one = grading->lab->cases->pdata[index];
    if ((one->large && sitting->stage == STAGE_INSPECT) ||
        (one->fault && sitting->stage != STAGE_INSPECT) ||
        (is_settled(grading, one) && (!grading->mismatch || one->fault)))
        return true;
    enum step step = STEP_DIED;
    if (!solve_case(sitting, one, &step, error))
        return false;
    if (sitting->abandoned)
        return true;
    if (one->fault) {
        judge_staged_fault(sitting, one, step);
        sitting->any_staged = true;
    } else {
        const bool right = judge_case(sitting, one, step);
        grading->states[index] = right ? CASE_RIGHT : CASE_WRONG;
        result_case(grading->result, one->name, stage_names[sitting->stage], right);
    }
    sitting->abandoned = result_has(grading->result, "hang") ||
                         result_has(grading->result, "tampering") || grading->result->reason;
    announce(grading);
    return true;
}

// A program that uses the mechanism must go wrong, one way or another, when it is sabotaged.
static bool try_spoiling(struct sitting *sitting, const struct rule *rule, GError **error)
{
    struct grading *const grading = sitting->grading;
    const struct lab_case *const one = rule->cases->pdata[0];
    struct runner *const runner = sitting->runner;
    if (!pose_case(sitting, one, rule->spoil, error))
        return false;
    runner->limits.seconds = SPOILT_SECONDS;
    const bool solved = runner_solve(runner) == STEP_DONE;
    runner->limits.seconds = grading->lab->seconds;
    if (solved && outputs_are_right(grading, runner)) {
        g_autofree char *how =
            g_strdup_printf("the output stays right when every %s read is corrupted", rule->spoil);
        struct finding *const finding = mechanism_finding(grading, rule, how);
        finding_mark(finding, suspect_line(grading, runner->session->evidence.tally));
        report(grading, finding, one);
    }
    evidence_reset(&runner->session->evidence);
    return true;
}

static bool check_mechanism(struct sitting *sitting, GError **error)
{
    struct grading *const grading = sitting->grading;
    // Had the simulator gone, its silence would pass for a clean report.
    if (sitting->runner->alive && !session_is_watched(sitting->runner->session, error))
        return false;
    if (sitting->any_right)
        judge_origin(grading);
    EACH (const struct rule, rule, grading->lab->rules)
        if (rule->spoil && sitting->any_right && sitting->runner->alive && !grading->went_round &&
            !try_spoiling(sitting, rule, error))
            return false;
    recall_programs(grading, sitting->runner);
    const char *const uninspected = sitting->runner->session->evidence.uninspected;
    return !uninspected || grading->lab->may_be_uninspected ||
           unable(error, "write the kernel in plain OpenCL C, built from source", "%s",
                  uninspected);
}

// The driver's compiler takes longer than all of inspection, so it starts at the first good sign.
static bool get_ahead(struct grading *grading, GError **error)
{
    if (grading->verifier || grading->mismatch || result_first_error(grading->result))
        return true;
    return build_start(grading, FLAVOUR_PLAIN, error) &&
           (!build_has_ended(grading, FLAVOUR_PLAIN) || start_verifier(grading, error));
}

static bool sit(struct sitting *sitting, GError **error)
{
    struct grading *const grading = sitting->grading;
    const bool inspecting = sitting->stage == STAGE_INSPECT;
    if (!await_setup(sitting, error))
        return false;
    for (guint i = 0; i < grading->lab->cases->len && !sitting->abandoned; i++)
        if (!try_case(sitting, i, error) || (inspecting && !get_ahead(grading, error)))
            return false;
    report_mismatch(grading, true);
    if (sitting->abandoned)
        return true;
    if (inspecting && !check_mechanism(sitting, error))
        return false;
    // An early return on an error leaks, and that is not worth a second finding.
    if (sitting->runner->alive && !grading->broke_rules) {
        runner_order(sitting->runner, ORDER_TEARDOWN);
        session_catch_up(sitting->runner->session);
        EACH (struct finding, finding, sitting->runner->session->evidence.findings)
            if (sitting->any_staged && strcmp(finding->code, "leak") == 0)
                finding_note(finding, "some cases made a call fail, so look at early returns too");
        report_evidence(grading, sitting->runner, NULL, false);
    }
    return true;
}

bool run_cases(struct grading *grading, enum stage stage, struct runner *runner, GError **error)
{
    struct sitting sitting = {.grading = grading, .stage = stage, .runner = runner};
    const bool sat = sit(&sitting, error);
    announce(grading);
    g_clear_pointer(&sitting.runner, runner_free);
    return sat;
}
