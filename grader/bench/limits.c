// bench-limits: how far each timed lab's solution is inside its limit, on one device.
#include <stdio.h>

#include "bench/bench.h"
#include "core/list.h"
#include "grade/grade.h"

static void measure_limit(const struct definition *lab, const char *device)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Draft) draft = draft_new(lab, NULL);
    const struct grade_options options = {
        .from = draft->from, .device = device, .seed = g_random_int()};
    g_autoptr(Result) result = grade_lab(lab->folder, &options, &error);
    insist(error);
    const struct timing *const timing = &result->timing;
    const struct finding *const first = result_first_error(result);
    printf("%-20s %8.3f %8.2f %8.2f %8.2f %8g %8.1f  %s%s%s\n", lab->name, timing->seconds * 1e3,
           timing->ratio, timing->low, timing->high, timing->limit,
           timing->pairs ? timing->limit / timing->ratio : 0, status_name(result->status),
           first || result->reason ? ": " : "",
           first            ? first->message
           : result->reason ? result->reason
                            : "");
}

void bench_limits(const struct bench *bench)
{
    printf("%-20s %8s %8s %8s %8s %8s %8s\n", "lab", "ms", "ratio", "low", "high", "limit",
           "margin");
    EACH (const struct definition, lab, bench->labs)
        for (unsigned i = 0; i < bench->count && lab->time.cases[KIND_CPU]; i++)
            measure_limit(lab, bench->device);
}
