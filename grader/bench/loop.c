// bench-loop: how long a learner waits after a save, against the plain loop. Each lab's figures are
// taken one after another, so that a change in the machine's load moves them together. With several
// rounds, each figure is their median.
#include <stdio.h>

#include "bench/bench.h"
#include "core/kit.h"
#include "core/list.h"
#include "grade/ratio.h"
#include "run/cleanup.h"

enum { QUICK_RUNS = 21 };

enum figure { PLAIN, KERNEL_FINDING, HOST_FINDING, PASS, PASS_WORK, MEMORY, FIGURE_COUNT };

static const struct {
    const char *heading, *meaning, *target;
} figures[FIGURE_COUNT] = {
    [PLAIN] = {"plain s", "plain loop, seconds", ""},
    [KERNEL_FINDING] = {"kernel", "first finding, edited kernel / plain", "median 0.5"},
    [HOST_FINDING] = {"host", "first finding, edited host / plain", "median 0.5"},
    [PASS] = {"pass", "full pass, edited kernel / plain", "median 2.5, worst 8"},
    [PASS_WORK] = {"pass cpu", "the same, by processor time", ""},
    [MEMORY] = {"MB", "peak memory, MB", "600"},
};

// For g_strfreev.
static char **grade_command(const struct draft *draft, const char *device)
{
    g_autofree char *program = kit_path("build/fenceline");
    return g_strdupv((char **)(const char *[]){program, "grade", draft->lab->name, "--from",
                                               draft->from, device ? "--device" : NULL, device,
                                               NULL});
}

static struct cost save_and_grade(const struct draft *draft, const char *file, const char *device,
                                  enum status status)
{
    g_auto(GStrv) argv = grade_command(draft, device);
    draft_edit(draft, file);
    return cost_of(&(struct command){.argv = (const char *const *)argv}, status);
}

static double time_to_finding(const struct definition *lab, const char *file, const char *device)
{
    g_autoptr(Draft) draft = draft_new(lab, file);
    return save_and_grade(draft, file, device, STATUS_FAIL).first_finding;
}

// The first grade of all is the one whose memory is watched. It leaves the caches as a learner's are
// after a save: the judge and the baseline are compiled, and so is the host as it then was.
static void measure_round(const struct definition *lab, const char *device, double *row)
{
    g_autoptr(Draft) draft = draft_new(lab, NULL);
    g_auto(GStrv) argv = grade_command(draft, device);
    draft_edit(draft, "kernel.cl");
    row[MEMORY] =
        peak_memory_of(&(struct command){.argv = (const char *const *)argv}, STATUS_PASS) / 1e6;
    const struct cost pass = save_and_grade(draft, "kernel.cl", device, STATUS_PASS);
    draft_edit(draft, "kernel.cl");
    const struct cost plain = plain_loop(draft, device);
    row[PLAIN] = plain.seconds;
    row[PASS] = pass.seconds / plain.seconds;
    row[PASS_WORK] = pass.processor_seconds / plain.processor_seconds;
    row[KERNEL_FINDING] = time_to_finding(lab, "kernel.cl", device) / plain.seconds;
    row[HOST_FINDING] = time_to_finding(lab, "host.c", device) / plain.seconds;
}

// Of one figure, over rows of FIGURE_COUNT values.
static double column_median(const double *rows, unsigned count, enum figure figure)
{
    g_autofree double *column = g_new(double, count);
    for (unsigned i = 0; i < count; i++)
        column[i] = rows[i * FIGURE_COUNT + figure];
    return median(column, count);
}

static void measure_lab(const struct bench *bench, const struct definition *lab, double *row)
{
    g_autofree double *rounds = g_new(double, bench->count *FIGURE_COUNT);
    for (unsigned i = 0; i < bench->count; i++)
        measure_round(lab, bench->device, &rounds[i * FIGURE_COUNT]);
    printf("%-20s", lab->name);
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        row[figure] = column_median(rounds, bench->count, figure);
        printf(" %8.*f", figure == MEMORY ? 0 : 2, row[figure]);
    }
    putchar('\n');
}

static void summarise(const GPtrArray *labs, const double *rows, enum figure figure)
{
    unsigned worst = 0;
    for (unsigned i = 0; i < labs->len; i++)
        if (rows[i * FIGURE_COUNT + figure] > rows[worst * FIGURE_COUNT + figure])
            worst = i;
    const struct definition *const lab = labs->pdata[worst];
    printf("%-38s %7.2f %7.2f %-19s %s\n", figures[figure].meaning,
           column_median(rows, labs->len, figure), rows[worst * FIGURE_COUNT + figure], lab->name,
           figures[figure].target);
}

static void time_quick_command(const char *workspace, const char *command, const char *operand)
{
    g_autofree char *program = kit_path("build/fenceline");
    const struct command quick = {.argv = (const char *[]){program, command, operand, NULL},
                                  .folder = workspace};
    double seconds[QUICK_RUNS];
    for (int i = 0; i < QUICK_RUNS; i++)
        seconds[i] = cost_of(&quick, STATUS_PASS).seconds;
    const double middle = median(seconds, QUICK_RUNS);
    g_autofree char *meaning = g_strconcat(command, ", ms", NULL);
    printf("%-38s %7.2f %7.2f %-19s 20\n", meaning, middle * 1e3, seconds[QUICK_RUNS - 1] * 1e3,
           "");
}

// In a workspace of their own, since a hint is used up by being shown.
static void time_quick_commands(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *workspace = scratch_folder(&error);
    insist(error);
    g_autofree char *program = kit_path("build/fenceline");
    cost_of(&(struct command){.argv = (const char *[]){program, "init", workspace, NULL}},
            STATUS_PASS);
    time_quick_command(workspace, "list", NULL);
    time_quick_command(workspace, "hint", "1");
    time_quick_command(workspace, "explain", "local-race");
    time_quick_command(workspace, "--help", NULL);
}

void bench_loop(const struct bench *bench)
{
    g_autofree double *rows = g_new(double, bench->labs->len *FIGURE_COUNT);
    printf("%-20s", "lab");
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
        printf(" %8s", figures[figure].heading);
    putchar('\n');
    for (guint i = 0; i < bench->labs->len; i++)
        measure_lab(bench, bench->labs->pdata[i], &rows[i * FIGURE_COUNT]);
    printf("\n%-38s %7s %7s %-19s %s\n", "", "median", "worst", "", "target");
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
        summarise(bench->labs, rows, figure);
    time_quick_commands();
}
