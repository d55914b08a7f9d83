// bench-fairness: whether the timing mark ever flickers. Only the time stage is repeated, each time
// with new processes and a new seed, since no other stage looks at a clock. The slow version solves
// its problem over and over, so the lab's `run` must not change its inputs. It is sized by
// trial at the start, when the machine must be idle.
#include <math.h>
#include <stdio.h>

#include "bench/bench.h"
#include "core/list.h"
#include "grade/grading.h"
#include "grade/ratio.h"

enum { CALIBRATIONS = 3, GRADES_TO_CALIBRATE = 7 };
static const double excess = 1.5;

struct tally {
    unsigned earned, lost, incomplete;
    double ratio, least, most; // of the grades' ratios
    double limit;
};

static struct draft *repeating_draft(const struct definition *lab, unsigned repeats)
{
    struct draft *const draft = draft_new(lab, NULL);
    g_autofree char *host = draft_text(draft, "host.c");
    g_autofree char *slow =
        g_strdup_printf("#include \"lab.h\"\n#define run run_once\n%s\n#undef run\n"
                        "cl_int run(const struct lab *lab, const struct problem *problem)\n{\n"
                        "    for (int i = 0; i < %u; i++)\n"
                        "        CHECK(run_once(lab, problem));\n"
                        "    return CL_SUCCESS;\n}\n",
                        host, repeats);
    draft_write(draft, "host.c", slow);
    return draft;
}

static struct result *time_once(const struct draft *draft, const char *device)
{
    g_autoptr(GError) error = NULL;
    const struct grade_options options = {
        .from = draft->from, .device = device, .seed = g_random_int()};
    struct result *const result = result_new(draft->lab->name);
    struct grading grading = {.options = &options, .result = result};
    if (grading_open(&grading, draft->lab->folder, &error) &&
        grading_confine(&grading, false, &error) && build_start(&grading, FLAVOUR_PLAIN, &error) &&
        grading_equip(&grading, &error) && build_finish(&grading, FLAVOUR_PLAIN))
        run_timing(&grading, &error);
    if (!error && result->timing.pairs == 0)
        unable(&error, "choose a timed lab that leaves its inputs alone", "%s was not timed",
               draft->lab->name);
    if (result->timing.pairs == 0)
        insist(error);
    result->status = error ? STATUS_INCOMPLETE : grading.quick_enough ? STATUS_PASS : STATUS_FAIL;
    grading_close(&grading);
    return result;
}

static struct tally time_often(const struct draft *draft, const char *device, unsigned count)
{
    struct tally tally = {0};
    g_autofree double *ratios = g_new(double, count);
    for (unsigned i = 0; i < count; i++) {
        g_autoptr(Result) result = time_once(draft, device);
        tally.earned += result->status == STATUS_PASS;
        tally.lost += result->status == STATUS_FAIL;
        tally.incomplete += result->status == STATUS_INCOMPLETE;
        tally.limit = result->timing.limit;
        ratios[i] = result->timing.ratio;
    }
    tally.ratio = median(ratios, count);
    tally.least = ratios[0];
    tally.most = ratios[count - 1];
    return tally;
}

// A repeat finds its data in the cache, so the number of repeats is found by trial.
static struct draft *slow_draft(const struct definition *lab, const char *device)
{
    double repeats = 1;
    for (int i = 0; i < CALIBRATIONS; i++) {
        g_autoptr(Draft) draft = repeating_draft(lab, (unsigned)repeats);
        const struct tally tally = time_often(draft, device, GRADES_TO_CALIBRATE);
        repeats = ceil(repeats * excess * tally.limit / tally.ratio);
    }
    printf("(the slow version does its work %g times)\n", repeats);
    return repeating_draft(lab, (unsigned)repeats);
}

static void print_row(const struct bench *bench, const struct draft *draft, const char *version,
                      const char *machine)
{
    const struct tally tally = time_often(draft, bench->device, bench->count);
    printf("%-20s %-9s %-8s %6u %6u %10u %8.2f %8.2f %8.2f %6g\n", draft->lab->name, version,
           machine, tally.earned, tally.lost, tally.incomplete, tally.ratio, tally.least,
           tally.most, tally.limit);
}

static void measure_fairness(const struct bench *bench, const struct definition *lab)
{
    g_autoptr(Draft) solution = draft_new(lab, NULL);
    g_autoptr(Draft) slow = bench->repeats > 0 ? repeating_draft(lab, (unsigned)bench->repeats)
                                               : slow_draft(lab, bench->device);
    print_row(bench, solution, "solution", "idle");
    print_row(bench, slow, "slow", "idle");
    g_autoptr(GError) error = NULL;
    g_autoptr(Process) load = process_start(
        &(struct command){.argv = (const char *[]){"sha256sum", "/dev/zero", NULL}}, &error);
    insist(error);
    print_row(bench, solution, "solution", "loaded");
    print_row(bench, slow, "slow", "loaded");
}

void bench_fairness(const struct bench *bench)
{
    printf("%-20s %-9s %-8s %6s %6s %10s %8s %8s %8s %6s\n", "lab", "version", "machine", "earned",
           "lost", "incomplete", "ratio", "least", "most", "limit");
    EACH (const struct definition, lab, bench->labs)
        measure_fairness(bench, lab);
    printf("target: a solution never loses the mark, a version at %g times the limit never earns "
           "it, and at most 2 grades in 100 are incomplete\n",
           excess);
}
