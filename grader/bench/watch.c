// Measures a command from outside; see bench.h.
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "bench/bench.h"
#include "core/files.h"
#include "core/list.h"

enum { LOOK_EVERY_US = 5000 };

static double processor_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

static double seconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static struct process *start(const struct command *command)
{
    g_autoptr(GError) error = NULL;
    struct process *const process = process_start(command, &error);
    insist(error);
    return process;
}

static void expect_status(struct process *process, const struct command *command,
                          enum status status)
{
    process_kill(process);
    g_autoptr(GError) error = NULL;
    g_autofree char *line = g_strjoinv(" ", (char **)command->argv);
    g_autofree char *ending = process_ending(process);
    if (!WIFEXITED(process->status) || WEXITSTATUS(process->status) != (int)status)
        unable(&error, NULL, "`%s` %s:\n%s", line, ending, process->output->str);
    insist(error);
}

struct cost cost_of(const struct command *command, enum status status)
{
    struct cost cost = {.processor_seconds = -processor_seconds()};
    const gint64 began = g_get_monotonic_time();
    g_autoptr(Process) process = start(command);
    while (!process_has_ended(process)) {
        process_idle();
        if (cost.first_finding == 0 && strstr(process->output->str, "error["))
            cost.first_finding = seconds_since(began);
    }
    cost.seconds = seconds_since(began);
    expect_status(process, command, status);
    if (cost.first_finding == 0 && status == STATUS_FAIL)
        cost.first_finding = cost.seconds;
    cost.processor_seconds += processor_seconds();
    return cost;
}

// The number after `label` in a file of /proc/`pid`, or 0.
static long proc_number(const char *pid, const char *file, const char *label)
{
    g_autofree char *path = g_build_filename("/proc", pid, file, NULL);
    g_autofree char *text = NULL;
    const char *const at =
        g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    return at ? atol(at + strlen(label)) : 0;
}

// `parents` remembers what has been read, so that a look costs little.
static bool descends_from(long pid, pid_t ancestor, GHashTable *parents)
{
    if (pid <= 1 || pid == ancestor)
        return pid == ancestor;
    void *const key = GSIZE_TO_POINTER(pid);
    g_autofree char *name = g_strdup_printf("%ld", pid);
    if (!g_hash_table_contains(parents, key))
        g_hash_table_insert(parents, key, GSIZE_TO_POINTER(proc_number(name, "status", "\nPPid:")));
    return descends_from((long)GPOINTER_TO_SIZE(g_hash_table_lookup(parents, key)), ancestor,
                         parents);
}

static double memory_of_tree(pid_t root, GHashTable *parents)
{
    g_autoptr(GPtrArray) names = folder_names("/proc");
    long kibibytes = 0;
    EACH (const char, name, names)
        if (descends_from(atol(name), root, parents))
            kibibytes += proc_number(name, "smaps_rollup", "\nPss:");
    return (double)(kibibytes << 10);
}

double peak_memory_of(const struct command *command, enum status status)
{
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    g_autoptr(Process) process = start(command);
    double peak = 0;
    for (; !process_has_ended(process); g_usleep(LOOK_EVERY_US)) {
        const double now = memory_of_tree(process->pid, parents);
        peak = MAX(peak, now);
    }
    expect_status(process, command, status);
    return peak;
}
