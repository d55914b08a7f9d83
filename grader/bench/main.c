// Usage: bench NAME [LAB...] [--device D] [--count N]; see bench.h.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/bench.h"
#include "core/list.h"
#include "labs/catalog.h"
#include "run/cleanup.h"
#include "run/devices.h"

static const struct benchmark {
    const char *name;
    void (*run)(const struct bench *);
    const char *lab; // when none is named; null for all
    unsigned count;
} benchmarks[] = {
    {"loop", bench_loop, NULL, 1},
    {"class", bench_class, "reduction", 30},
    {"fairness", bench_fairness, "first-kernel", 100},
    {"limits", bench_limits, NULL, 1},
};

void insist(const GError *error)
{
    if (!error)
        return;
    fprintf(stderr, "bench: %s\n", error->message);
    exit(error_status(error));
}

static const struct benchmark *benchmark_named(const char *name)
{
    for (size_t i = 0; name && i < G_N_ELEMENTS(benchmarks); i++)
        if (strcmp(benchmarks[i].name, name) == 0)
            return &benchmarks[i];
    fputs("usage: bench loop|class|fairness|limits [LAB...] [--device D] [--count N]\n", stderr);
    exit(STATUS_USAGE);
}

static GPtrArray *load_labs(char *const *names)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) folders = catalog_select(names, &error);
    insist(error);
    GPtrArray *const labs = LIST(definition_free);
    EACH (const char, folder, folders) {
        g_ptr_array_add(labs, definition_load(folder, &error));
        insist(error);
    }
    return labs;
}

static void print_conditions(const char *name, const char *choice)
{
    g_autoptr(GError) error = NULL;
    const struct device *const device = devices_choose(choice, &error);
    insist(error);
    double load = 0;
    getloadavg(&load, 1);
    printf("\nbench-%s on %s (%s), %u cores, at a load of %.1f\n", name, device->name,
           device->driver, g_get_num_processors(), load);
}

int main(int argc, char **argv)
{
    struct bench bench = {0};
    int count = 0;
    const GOptionEntry options[] = {
        {"device", 0, 0, G_OPTION_ARG_FILENAME, &bench.device, "as for `fenceline grade`", "D"},
        {"count", 0, 0, G_OPTION_ARG_INT, &count, "how many rounds, students or grades", "N"},
        {"repeats", 0, 0, G_OPTION_ARG_INT, &bench.repeats, "of the slow version's work", "N"},
        {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(GOptionContext) context = g_option_context_new("NAME [LAB...]");
    g_option_context_add_main_entries(context, options, NULL);
    g_option_context_parse(context, &argc, &argv, &error);
    insist(error);
    const struct benchmark *const benchmark = benchmark_named(argv[1]);
    g_autofree char *cache = scratch_folder(&error);
    insist(error);
    g_setenv("FENCELINE_CACHE", cache, TRUE);
    setvbuf(stdout, NULL, _IOLBF, 0);
    g_autoptr(GPtrArray) labs =
        load_labs(argc > 2 ? argv + 2 : (char *[]){(char *)benchmark->lab, NULL});
    bench.labs = labs;
    bench.count = count > 0 ? (unsigned)count : benchmark->count;
    print_conditions(benchmark->name, bench.device);
    benchmark->run(&bench);
    return EXIT_SUCCESS;
}
