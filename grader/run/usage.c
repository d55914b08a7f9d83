// Reads processes' use of the machine; see usage.h and proc(5).
#include "run/usage.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/files.h"
#include "core/list.h"

// Fields of /proc/PID/stat, counted from the one after the command's name.
enum { FIRST_TIME_FIELD = 11, LAST_TIME_FIELD = 14, RESIDENT_FIELD = 21 };

static void add_one(struct usage *usage, pid_t pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
    g_autofree char *line = NULL;
    if (!g_file_get_contents(path, &line, NULL, NULL) || !strrchr(line, ')'))
        return;
    g_auto(GStrv) fields = g_strsplit(strrchr(line, ')') + 2, " ", -1);
    if (g_strv_length(fields) <= RESIDENT_FIELD)
        return;
    for (int i = FIRST_TIME_FIELD; i <= LAST_TIME_FIELD; i++)
        usage->processor_seconds += strtod(fields[i], NULL) / (double)sysconf(_SC_CLK_TCK);
    usage->resident_bytes += strtoul(fields[RESIDENT_FIELD], NULL, 10) * (size_t)getpagesize();
}

void usage_add(struct usage *usage, pid_t pid)
{
    add_one(usage, pid);
    g_autofree char *tasks = g_strdup_printf("/proc/%d/task", pid);
    g_autoptr(GPtrArray) threads = folder_names(tasks);
    EACH (const char, thread, threads) {
        g_autofree char *path = g_build_filename(tasks, thread, "children", NULL);
        g_autofree char *list = NULL;
        if (!g_file_get_contents(path, &list, NULL, NULL))
            continue;
        pid_t child;
        for (char *at = list; (child = (pid_t)strtol(at, &at, 10)) > 0;)
            usage_add(usage, child);
    }
}
