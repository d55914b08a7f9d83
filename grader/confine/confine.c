// Chooses the means of confinement by trying them, and applies them; see confine.h.
#include "confine/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "confine/filter.h"
#include "confine/grants.h"
#include "confine/landlock.h"
#include "confine/user.h"
#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "run/cleanup.h"

enum { MOST_OPEN_FILES = 1024, SPARE_THREADS = 256, THREADS_PER_CORE = 8 };

#define KERNEL_FIX                                                                                 \
    "use Linux 5.13 or later, with Landlock and seccomp allowed; or grade as root, in a "          \
    "container that may change its user"

// The kernel counts all of a user's threads. A user who is kept has some already, and may be
// grading on every core.
static rlim_t most_threads(const struct confinement *confinement)
{
    const rlim_t cores = (rlim_t)sysconf(_SC_NPROCESSORS_ONLN);
    const rlim_t own = SPARE_THREADS + THREADS_PER_CORE * cores;
    if (confinement->first_user)
        return own;
    g_autofree char *load = NULL;
    const char *const total =
        g_file_get_contents("/proc/loadavg", &load, NULL, NULL) ? strchr(load, '/') : NULL;
    return total ? strtoul(total + 1, NULL, 10) + own * cores : RLIM_INFINITY;
}

static bool lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_max = MIN(limit.rlim_max, most);
    return setrlimit(resource, &limit) == 0;
}

// Address space is left alone: ASan and GPU drivers reserve terabytes.
static bool lower_limits(rlim_t threads)
{
    return lower_limit(RLIMIT_NPROC, threads) && lower_limit(RLIMIT_FSIZE, MOST_CELL_DISK) &&
           lower_limit(RLIMIT_NOFILE, MOST_OPEN_FILES) && lower_limit(RLIMIT_CORE, 0);
}

static void close_at_exec(int first)
{
    g_autoptr(GPtrArray) open_now = folder_names("/proc/self/fd");
    EACH (const char, number, open_now)
        if (atoi(number) >= first)
            fcntl(atoi(number), F_SETFD, FD_CLOEXEC);
}

static const char *cache_of(const struct cell *cell)
{
    return cell->role == ROLE_PROGRAM ? cell->confinement->cache : NULL;
}

const char *cell_enter(const struct cell *cell, int first_closed)
{
    const struct confinement *const confinement = cell->confinement;
    const rlim_t threads = most_threads(confinement);
    close_at_exec(first_closed);
    umask(S_IWGRP | S_IRWXO);
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return "giving up privileges";
    if (confinement->landlock && !landlock_enter(cell, cache_of(cell)))
        return "Landlock";
    if (!user_enter(cell, cache_of(cell)))
        return "dropping root";
    prctl(PR_SET_PDEATHSIG, SIGKILL); // a change of user clears it
    if (!lower_limits(threads))
        return "setting limits";
    return filter_enter() ? NULL : "seccomp";
}

// Without Landlock only the modes of files keep a secret, so they are put to the test.
static void check_modes(const char *scratch, const char *const *secrets, GError **error)
{
    static const char *const needed[] = {"common/lab.h", "build/lib/libcommon.a"};
    if (access(scratch, W_OK) != 0) {
        unable(error, "set TMPDIR to a folder that all users can enter",
               "this kernel has no Landlock, and other users cannot reach %s", scratch);
        return;
    }
    for (; *secrets; secrets++)
        if (access(*secrets, R_OK) == 0 || access(*secrets, X_OK) == 0) {
            unable(error, "close it to other users, with chmod 700",
                   "this kernel has no Landlock, and any user can read %s", *secrets);
            return;
        }
    for (size_t i = 0; i < G_N_ELEMENTS(needed) && !*error; i++) {
        g_autofree char *path = kit_path("%s", needed[i]);
        if (access(path, R_OK) != 0 || access(path, W_OK) == 0)
            unable(error, "put Fenceline where all users can read it and none can change it",
                   "this kernel has no Landlock, and other users cannot read, or can change, %s",
                   path);
    }
}

// In a child, which writes the cause and the fix of a failure, on a line each.
static _Noreturn void be_trial(const struct confinement *confinement, const char *const *secrets,
                               int out)
{
    GError *error = NULL;
    const char *const step =
        cell_enter(&(struct cell){.confinement = confinement, .role = ROLE_PROGRAM}, out);
    if (step)
        unable(&error, KERNEL_FIX, "%s failed: %s", step, g_strerror(errno));
    else if (!confinement->landlock)
        check_modes(confinement->cache, secrets, &error);
    if (error)
        dprintf(out, "%s\n%s", error_cause(error), error_fix(error));
    _exit(error ? EXIT_FAILURE : EXIT_SUCCESS);
}

static bool passes_trial(const struct confinement *confinement, const char *const *secrets,
                         GError **error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return unable(error, "close some programs", "cannot make a pipe: %s", g_strerror(errno));
    const pid_t child = fork();
    if (child == 0)
        be_trial(confinement, secrets, ends[1]);
    close(ends[1]);
    int status = -1;
    if (child > 0)
        TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    char said[2 * PATH_MAX] = "";
    char *const fix = read(ends[0], said, sizeof said - 1) > 0 ? strrchr(said, '\n') : NULL;
    close(ends[0]);
    if (!fix)
        return status == 0 || unable(error, KERNEL_FIX, "a confined process could not start");
    *fix = '\0';
    return unable(error, fix + 1, "%s", said);
}

static bool choose_means(struct confinement *confinement, const char *const *secrets,
                         GError **error)
{
    confinement->landlock = landlock_version();
    confinement->first_user = user_choose();
    // A strange user cannot share the cache of one's own work unless Landlock is there to hold it.
    if (!confinement->landlock &&
        (!confinement->first_user || confinement->level != CONFINE_ALWAYS))
        return unable(error, KERNEL_FIX, "this kernel has no Landlock");
    if (confinement->landlock)
        confinement->grants = grants_list(secrets);
    return filter_prepare(error) && passes_trial(confinement, secrets, error);
}

struct confinement *confinement_new(enum confinement_level level, const char *const *secrets,
                                    GError **error)
{
    g_autoptr(Confinement) confinement = g_new0(struct confinement, 1);
    confinement->level = level;
    // No unconfined process ever loads what a confined one could write.
    confinement->cache =
        level == CONFINE_ALWAYS ? scratch_folder(error) : cache_folder("confined", error);
    return confinement->cache && choose_means(confinement, secrets, error)
               ? g_steal_pointer(&confinement)
               : NULL;
}

void confinement_free(struct confinement *confinement)
{
    if (!confinement)
        return;
    if (confinement->level == CONFINE_ALWAYS)
        scratch_remove(confinement->cache);
    g_clear_pointer(&confinement->grants, g_ptr_array_unref);
    g_free(confinement->cache);
    g_free(confinement);
}

char *confinement_describe(const struct confinement *confinement)
{
    g_autofree char *files = confinement->landlock
                                 ? g_strdup_printf("Landlock %d", confinement->landlock)
                                 : g_strdup("file modes (no Landlock)");
    return g_strdup_printf("%s, seccomp and limits, as %s", files,
                           confinement->first_user ? "an unused user" : "this user");
}

static bool is_needed(const char *entry)
{
    static const char *const starts[] = {"PATH=",
                                         "LD_LIBRARY_PATH=",
                                         "LIBRARY_PATH=",
                                         "CPATH=",
                                         "C_INCLUDE_PATH=",
                                         "FENCELINE_PIPES=",
                                         "OCL_ICD_",
                                         "POCL_",
                                         "CL_CONFIG_",
                                         "CUDA_VISIBLE_DEVICES=",
                                         "CUDA_DEVICE_ORDER=",
                                         "ROCR_VISIBLE_DEVICES=",
                                         "GPU_DEVICE_ORDINAL=",
                                         "HSA_",
                                         "ZE_AFFINITY_MASK=",
                                         "RUSTICL_"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix(entry, starts[i]))
            return true;
    return false;
}

void cell_clean_environment(const struct cell *cell, char ***environment)
{
    static const char *const caches[] = {"POCL_CACHE_DIR", "CUDA_CACHE_PATH", "XDG_CACHE_HOME"};
    if (!cell->confinement)
        return;
    char **kept = *environment;
    for (char **entry = *environment; *entry; entry++)
        if (is_needed(*entry))
            *kept++ = *entry;
        else
            g_free(*entry);
    *kept = NULL;
    *environment = g_environ_setenv(*environment, "CCACHE_DISABLE", "1", TRUE);
    if (cell->writable)
        *environment = g_environ_setenv(*environment, "HOME", cell->writable, TRUE);
    for (size_t i = 0; cache_of(cell) && i < G_N_ELEMENTS(caches); i++)
        *environment = g_environ_setenv(*environment, caches[i], cache_of(cell), TRUE);
}
