// bench-class: the time of `fenceline class` for each submission, against the plain loop. Every
// submission is right, and both its files differ from every other's.
#include <stdio.h>

#include "bench/bench.h"
#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "grade/ratio.h"

enum { PLAIN_RUNS = 3 };

static void hand_in(const struct definition *lab, const char *submissions, unsigned student)
{
    g_autoptr(Draft) draft = draft_new(lab, NULL);
    for (char **file = lab->files; *file; file++) {
        draft_edit(draft, *file);
        g_autoptr(GError) error = NULL;
        g_autofree char *text = draft_text(draft, *file);
        g_autofree char *path = g_strdup_printf("%s/s%03u/%s", submissions, student, *file);
        file_write(path, text, &error);
        insist(error);
    }
}

static double plain_seconds(const struct draft *draft, const char *device)
{
    double seconds[PLAIN_RUNS];
    for (int i = 0; i < PLAIN_RUNS; i++) {
        draft_edit(draft, "kernel.cl");
        seconds[i] = plain_loop(draft, device).seconds;
    }
    return median(seconds, PLAIN_RUNS);
}

static unsigned count_passes(const struct draft *teacher)
{
    g_autofree char *folder = g_build_filename(teacher->folder, "graded", "results", NULL);
    g_autoptr(GPtrArray) names = folder_names(folder);
    unsigned passes = 0;
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(Result) result = result_load(path);
        passes += result && result->status == STATUS_PASS;
    }
    return passes;
}

static void measure_class(const struct bench *bench, const struct definition *lab)
{
    g_autoptr(Draft) teacher = draft_new(lab, NULL);
    g_autofree char *course = g_strdup_printf("[course]\nseed = only for measuring speed\n"
                                              "[assignment One]\nlabs = %u\npoints = 10\n",
                                              lab->number);
    draft_write(teacher, "course.ini", course);
    g_autofree char *submissions = g_build_filename(teacher->folder, "submissions", NULL);
    for (unsigned i = 0; i < bench->count; i++)
        hand_in(lab, submissions, i);
    g_autofree char *program = kit_path("build/fenceline");
    const char *const argv[] = {
        program, "class", submissions, bench->device ? "--device" : NULL, bench->device, NULL};
    const double plain = plain_seconds(teacher, bench->device);
    const struct cost cost =
        cost_of(&(struct command){.argv = argv, .folder = teacher->folder}, STATUS_PASS);
    const double each = cost.seconds / bench->count;
    printf("%-20s %8u %8u %8.2f %8.2f %8.2f %12.2f\n", lab->name, bench->count,
           count_passes(teacher), cost.processor_seconds / bench->count, each, plain, each / plain);
}

void bench_class(const struct bench *bench)
{
    printf("%-20s %8s %8s %8s %8s %8s %12s\n", "lab", "students", "passed", "cpu s", "each s",
           "plain s", "each / plain");
    EACH (const struct definition, lab, bench->labs)
        measure_class(bench, lab);
    puts("target: 2");
}
