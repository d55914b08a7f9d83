// The time stage. The learner's program and the baseline take turns on the same device, each just
// after its data has been loaded. The clock is ours. Every run of the learner's has fresh inputs,
// and its output is checked. Its program is stopped whenever it is not its turn.
#include <math.h>

#include "../../kernels/baseline/problem.h"
#include "confine/turns.h"
#include "core/kit.h"
#include "grade/grading.h"
#include "grade/ratio.h"

enum { FIRST_SAMPLE = 100, PATIENCE_SECONDS = 60, FLOAT4_BYTES = 16 };

// Loading and collecting may be this much slower, byte for byte, than the baseline's loading.
enum { COPYING_SLACK = 4 };
static const double order_slack_seconds = 0.005, least_seconds_per_byte = 0.5e-9;

// A machine that is rationed in slices can stall the same order several times running.
enum { PAIRS_TO_CHARGE = 24 };

struct race {
    struct grading *grading;
    const struct lab_case *one;
    struct runner *learner, *baseline;
    struct judge *baseline_judge;
    struct pairs pairs;
    double hidden[MOST_PAIRS]; // see hidden_seconds
    unsigned samples;
    bool spoilt; // the learner's program went wrong, and a finding says how
};

static size_t whole_groups(double items)
{
    return (size_t)ceil(items / BASELINE_GROUP) * BASELINE_GROUP;
}

// Its parameters are the values of the [time] section's formulas. Bytes count both ways.
static void pose_baseline(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    problem->bus_bytes = judge_size(judge, "bus_bytes") / 2;
    problem->copy_items = whole_groups(judge_number(judge, "copy_bytes") / 2 / FLOAT4_BYTES);
    problem->copies = judge_size(judge, "copies");
    problem->arithmetic_items =
        whole_groups(judge_number(judge, "flops") / BASELINE_FLOPS_PER_ITEM);
    const size_t bus_floats = problem->bus_bytes / sizeof(float) + 4;
    const size_t floats = MAX(problem->copy_items * 4, bus_floats);
    const struct array in = {.name = "in", .type = F32, .width = floats};
    const struct array out = {
        .name = "out", .type = F32, .width = floats, .flags = CL_MEM_READ_WRITE};
    const struct array host = {.name = "host", .type = F32, .place = ON_HOST, .width = bus_floats};
    judge_fill(judge, judge_input(judge, &problem->in, in), floats, 0.25F, 0.75F);
    judge_input(judge, &problem->out, out);
    judge_fill(judge, judge_input(judge, &problem->host, host), bus_floats, 0.25F, 0.75F);
}

static bool start_baseline(struct race *race, GError **error)
{
    struct grading *const grading = race->grading;
    const char *const *const work = grading->lab->time.work;
    const double copies = work[WORK_LAUNCHES] ? case_value(race->one, work[WORK_LAUNCHES]) : 1;
    struct timing *const timing = &grading->result->timing;
    timing->bytes = copies * case_value(race->one, work[WORK_COPY_BYTES]);
    timing->flops = case_value(race->one, work[WORK_FLOPS]);
    // clang-format off
    g_autoptr(json_t) sizes = json_pack("{sf sf sf sf}",
                                        "copy_bytes", case_value(race->one, work[WORK_COPY_BYTES]),
                                        "copies", copies,
                                        "flops", timing->flops,
                                        "bus_bytes", case_value(race->one, work[WORK_BUS_BYTES]));
    // clang-format on
    g_autofree char *program = kit_path("build/lib/fenceline-baseline");
    g_autofree char *source = kit_path("kernels/baseline/kernel.cl");
    return (race->baseline_judge = judge_new(error)) &&
           (race->baseline = baseline_runner(grading, error)) &&
           runner_start(race->baseline, (const char *[]){program, source, NULL}, NULL,
                        race->baseline_judge, grading->device, error) &&
           problem_pose(race->baseline_judge, &(struct oracle){pose_baseline, NULL},
                        &(struct lab_case){.name = (char[]){"baseline"}, .parameters = sizes}, 0, 0,
                        error);
}

static bool baseline_failed(const struct race *race, GError **error)
{
    const struct evidence *const evidence = &race->baseline->session->evidence;
    if (race->baseline->alive)
        runner_blame(race->baseline);
    const struct finding *const first =
        evidence->findings->len ? evidence->findings->pdata[0] : NULL;
    return unable(error, "free the device's memory, or choose another with --device",
                  "the timing baseline failed on this device: %s",
                  first ? first->message : "no reason is known");
}

// On a GPU a run takes microseconds, and waking a sleeping process would drown it. On a CPU the
// waiting would take a core from the device.
static void prepare_to_time(const struct race *race, struct runner *runner, struct judge *judge)
{
    judge->handoff->timed = true;
    judge->handoff->spin = runner->limits.spin = !device_is_cpu(race->grading->device);
    runner->weigh_delay = !runner->limits.spin;
    // The problem's own arrays are in the program's memory twice, and do not count against it.
    runner->limits.memory_bytes += 3 * (judge->given.used + judge->taken.used);
    runner->session->program->cell.memory_bytes = runner->limits.memory_bytes;
}

static void spoil_race(struct race *race, enum step step)
{
    if (step == STEP_REFUSED)
        runner_blame(race->learner);
    report_evidence(race->grading, race->learner, race->one, false);
    report_mismatch(race->grading, true);
    race->grading->wrong_when_timed = race->spoilt = true;
}

// Loading and collecting only copy. What they take beyond that is work moved off the clock, unless
// the lab's own app.c works then.
static double hidden_seconds(const struct race *race)
{
    const struct judge *const judge = race->grading->judge;
    if (race->grading->has_app)
        return 0;
    const double per_byte =
        fmax(least_seconds_per_byte,
             COPYING_SLACK * race->baseline->loading / (double)race->baseline_judge->given.used);
    const double outputs = (double)judge->taken.used;
    const double slack = order_slack_seconds + race->baseline->collecting;
    return fmax(0, race->learner->loading - slack -
                       per_byte * ((double)judge->given.used + 2 * outputs)) +
           fmax(0, race->learner->collecting - slack - per_byte * outputs);
}

static bool run_pair(struct race *race, GError **error)
{
    struct grading *const grading = race->grading;
    if (!problem_pose(grading->judge, &grading->oracle, race->one, grading->options->seed,
                      FIRST_SAMPLE + race->samples, error))
        return false;
    if (race->samples == 0) {
        prepare_to_time(race, race->learner, grading->judge);
        prepare_to_time(race, race->baseline, race->baseline_judge);
    }
    process_pause(race->learner->session->program, false);
    const enum step step = runner_solve(race->learner);
    process_pause(race->learner->session->program, true);
    if (runner_solve(race->baseline) != STEP_DONE)
        return baseline_failed(race, error);
    if (step != STEP_DONE || !judge_outputs(grading, race->learner, race->one)) {
        spoil_race(race, step);
    } else if (race->samples++ > 0) { // the first pair only warms up
        race->hidden[race->pairs.count] = hidden_seconds(race);
        race->pairs.learner_delay[race->pairs.count] = race->learner->delay;
        race->pairs.baseline_delay[race->pairs.count] = race->baseline->delay;
        race->pairs.learner[race->pairs.count] = race->learner->seconds;
        race->pairs.baseline[race->pairs.count++] = race->baseline->seconds;
    }
    return true;
}

static bool start_race(struct race *race, GError **error)
{
    struct grading *const grading = race->grading;
    enum step step;
    if (!(race->learner = stage_runner(grading, STAGE_TIME, OUTPUT_KEEP, error)) ||
        !stage_start(grading, race->learner, FLAVOUR_PLAIN, error) ||
        !start_baseline(race, error) || !runner_await_setup(race->baseline, &step, error))
        return false;
    if (step != STEP_DONE)
        return baseline_failed(race, error);
    if (!runner_await_setup(race->learner, &step, error))
        return false;
    if (step != STEP_DONE)
        spoil_race(race, step);
    process_pause(race->learner->session->program, true);
    return true;
}

static void report_slowness(const struct race *race, double hidden)
{
    struct grading *const grading = race->grading;
    const struct timing *const timing = &grading->result->timing;
    struct finding *const finding = finding_new(
        "too-slow", "run takes %.2f times as long as the baseline, and the limit on a %s is %g",
        timing->ratio, device_is_cpu(grading->device) ? "CPU" : "GPU", timing->limit);
    finding_note(finding, "%.3g ms against %.3g ms, the medians of %u pairs of runs",
                 timing->seconds * 1e3, timing->baseline_seconds * 1e3, timing->pairs);
    if (hidden > 0)
        finding_note(finding,
                     "that includes %.3g ms of work before or after run, which held up the copying "
                     "of its data",
                     hidden * 1e3);
    if (grading->lab->time.why)
        finding_note(finding, "%s", grading->lab->time.why);
    finding_mark(finding, tally_spender(grading->result->costs, "global_sectors",
                                        "this line moves the most memory"));
    finding_read(finding, grading->lab->number, grading->lab->time.read);
    report(grading, finding, race->one);
}

static bool judge_speed(struct race *race, double limit, GError **error)
{
    struct grading *const grading = race->grading;
    const gint64 give_up_at = g_get_monotonic_time() + (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC;
    enum ratio_verdict verdict = RATIO_UNCLEAR;
    struct pairs charged = {0};
    struct pairs voters = {0};
    bool settled = false;
    while (!race->spoilt && !settled && race->pairs.count < MOST_PAIRS &&
           (race->pairs.count < RATIO_LEAD || g_get_monotonic_time() < give_up_at)) {
        if (!run_pair(race, error))
            return false;
        charged = ratio_charge(&race->pairs, race->hidden);
        voters = ratio_voters(&charged, limit);
        verdict = ratio_verdict(&voters, limit);
        const struct pairs uncharged = ratio_voters(&race->pairs, limit);
        settled = verdict == RATIO_UNDER ||
                  (verdict == RATIO_OVER && (charged.count >= PAIRS_TO_CHARGE ||
                                             ratio_verdict(&uncharged, limit) == RATIO_OVER));
    }
    struct timing *const timing = &grading->result->timing;
    grading->quick_enough = verdict == RATIO_UNDER && !race->spoilt;
    if (race->spoilt)
        return true;
    ratio_summarise(verdict == RATIO_UNCLEAR ? &charged : &voters, timing);
    if (verdict == RATIO_OVER)
        report_slowness(race, charged.learner[0] - race->pairs.learner[0]);
    return verdict != RATIO_UNCLEAR ||
           unable(
               error,
               "grade again on a quieter machine; or make the program quicker, to be clear of the "
               "limit",
               "after %u pairs of runs, %u of them too disturbed to count, the time, %.2f to %.2f "
               "times the baseline's, was not clear of the limit of %g",
               charged.count, charged.count - voters.count, timing->low, timing->high, limit);
}

static bool run_race(struct race *race, double limit, GError **error)
{
    struct grading *const grading = race->grading;
    // Starting and warming up need no quiet, so other graders work on meanwhile.
    if (!start_race(race, error) || (!race->spoilt && !run_pair(race, error)))
        return false;
    grading->result->timing.limit = limit;
    if (race->spoilt || grading->options->untimed) {
        grading->quick_enough = !race->spoilt;
        return true;
    }
    return turn_take(TURN_ALONE, error) && judge_speed(race, limit, error);
}

bool run_timing(struct grading *grading, GError **error)
{
    const enum device_kind kind = device_is_cpu(grading->device) ? KIND_CPU : KIND_GPU;
    struct race race = {.grading = grading, .one = grading->lab->time.cases[kind]};
    const bool ran = !race.one || run_race(&race, grading->lab->time.limits[kind], error);
    g_clear_pointer(&race.learner, runner_free);
    g_clear_pointer(&race.baseline, runner_free);
    g_clear_pointer(&race.baseline_judge, judge_free);
    return ran;
}
