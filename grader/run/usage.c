// Reads processes' use of the machine; see usage.h and proc(5).
#include "run/usage.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/files.h"
#include "core/list.h"

// Fields of /proc/PID/stat, counted from the one after the command's name.
enum { FIRST_TIME_FIELD = 11, LAST_TIME_FIELD = 14, RESIDENT_FIELD = 21 };
enum { BLOCK_BYTES = 512, ENTRY_BYTES = 16384, DEEPEST_FOLDER = 32 };

// Null if the process has gone.
static char *proc_text(const char *pid, const char *name)
{
    g_autofree char *path = g_build_filename("/proc", pid, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

static size_t number_after(const char *text, const char *label)
{
    const char *const at = text ? strstr(text, label) : NULL;
    return at ? strtoul(at + strlen(label), NULL, 10) : 0;
}

// `seen` holds the inodes that have been counted.
static size_t nameless_bytes(const char *pid, GHashTable *seen)
{
    g_autofree char *folder = g_build_filename("/proc", pid, "fd", NULL);
    g_autoptr(GPtrArray) numbers = folder_names(folder);
    size_t bytes = 0;
    EACH (const char, number, numbers) {
        g_autofree char *path = g_build_filename(folder, number, NULL);
        struct stat about;
        if (stat(path, &about) == 0 && S_ISREG(about.st_mode) && about.st_nlink == 0 &&
            g_hash_table_add(seen, GSIZE_TO_POINTER(about.st_ino)))
            bytes += (size_t)about.st_blocks * BLOCK_BYTES;
    }
    return bytes;
}

static void add_one(struct usage *usage, const char *pid, GHashTable *seen)
{
    g_autofree char *line = proc_text(pid, "stat");
    if (!line || !strrchr(line, ')'))
        return;
    g_auto(GStrv) fields = g_strsplit(strrchr(line, ')') + 2, " ", -1);
    if (g_strv_length(fields) <= RESIDENT_FIELD)
        return;
    usage->processes++;
    for (int i = FIRST_TIME_FIELD; i <= LAST_TIME_FIELD; i++)
        usage->processor_seconds += strtod(fields[i], NULL) / (double)sysconf(_SC_CLK_TCK);
    g_autofree char *status = proc_text(pid, "status");
    g_autofree char *io = proc_text(pid, "io");
    const size_t mapped = number_after(status, "\nRssShmem:") << 10; // resident, and so counted
    const size_t nameless = nameless_bytes(pid, seen);
    usage->resident_bytes += strtoul(fields[RESIDENT_FIELD], NULL, 10) * (size_t)getpagesize() +
                             nameless - MIN(nameless, mapped);
    const size_t written = number_after(io, "\nwrite_bytes:");
    usage->written_bytes += written - MIN(written, number_after(io, "\ncancelled_write_bytes:"));
}

// Not every kernel lists a process's children, and an orphan is nobody's.
void usage_add(struct usage *usage, pid_t leader)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GDir) all = g_dir_open("/proc", 0, NULL);
    for (const char *name; all && (name = g_dir_read_name(all));) {
        const pid_t pid = atoi(name);
        if (pid > 0 && (pid == leader || getpgid(pid) == leader))
            add_one(usage, name, seen);
    }
}

static double seconds_waiting(const char *process, const char *thread)
{
    g_autofree char *name = g_build_filename("task", thread, "schedstat", NULL);
    g_autofree char *line = proc_text(process, name);
    return (double)number_after(line, " ") * 1e-9;
}

struct service usage_service(pid_t process)
{
    clockid_t clock;
    struct timespec time = {0};
    if (process > 0 && clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &time);
    g_autofree char *ours = g_strdup_printf("%d", getpid());
    struct service service = {.running = (double)time.tv_sec + (double)time.tv_nsec * 1e-9,
                              .waiting = seconds_waiting(ours, ours)};
    g_autofree char *pid = g_strdup_printf("%d", process);
    g_autofree char *folder = g_build_filename("/proc", pid, "task", NULL);
    g_autoptr(GPtrArray) threads = folder_names(folder);
    EACH (const char, thread, threads)
        service.waiting += seconds_waiting(pid, thread);
    return service;
}

size_t usage_of_folder(const char *folder, size_t most)
{
    FTS *const walk =
        folder ? fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL)
               : NULL;
    size_t bytes = 0;
    for (const FTSENT *entry; walk && bytes <= most && (entry = fts_read(walk));)
        if (entry->fts_level > DEEPEST_FOLDER || entry->fts_errno == ENAMETOOLONG)
            bytes = most + 1; // what cannot be measured is too much
        else if (entry->fts_info != FTS_NS && entry->fts_info != FTS_DP)
            bytes += MAX((size_t)entry->fts_statp->st_blocks * BLOCK_BYTES, ENTRY_BYTES);
    if (walk)
        fts_close(walk);
    return bytes;
}
