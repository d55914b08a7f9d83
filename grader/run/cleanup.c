// Ends children and removes scratch files; see cleanup.h. All that the signal handler reaches is
// async-signal-safe, which is why rm does the removing.
#include "run/cleanup.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROOT_PREFIX "fenceline-"

enum { MOST_CHILDREN = 1024 };

static volatile pid_t children[MOST_CHILDREN];
static char *volatile scratch_root;
static volatile pid_t owner; // a forked copy of this process has nothing to clean

static int reap(pid_t child)
{
    int status = 0;
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    // We are the subreaper, so the group's orphans become our children.
    while (waitpid(-child, NULL, 0) > 0 || errno == EINTR)
        continue;
    return status;
}

void scratch_remove(const char *folder)
{
    if (!folder)
        return;
    const pid_t remover = fork();
    if (remover == 0) {
        setpgid(0, 0); // a second Ctrl-C must not stop it
        execl("/bin/rm", "rm", "-rf", "--", folder, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    while (remover > 0 && waitpid(remover, NULL, 0) < 0 && errno == EINTR)
        continue;
}

static void clean_up(void)
{
    if (getpid() != owner)
        return;
    for (int i = 0; i < MOST_CHILDREN; i++)
        if (children[i])
            cleanup_end(children[i]);
    scratch_remove(scratch_root);
}

static void on_signal(int number)
{
    clean_up();
    signal(number, SIG_DFL);
    raise(number);
}

static void arm(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    if (owner == getpid())
        return;
    if (!owner)
        atexit(clean_up);
    owner = getpid();
    scratch_root = NULL;
    for (int i = 0; i < MOST_CHILDREN; i++)
        children[i] = 0;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    struct sigaction action = {.sa_handler = on_signal};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &action, NULL);
}

void cleanup_adopt(pid_t child)
{
    arm();
    int slot = 0;
    while (slot < MOST_CHILDREN - 1 && children[slot])
        slot++;
    children[slot] = child;
}

int cleanup_end(pid_t child)
{
    const int status = reap(child);
    for (int i = 0; i < MOST_CHILDREN; i++)
        if (children[i] == child)
            children[i] = 0;
    return status;
}

static char *make_folder(const char *parent, const char *pattern, GError **error)
{
    g_autofree char *relative = g_build_filename(parent, pattern, NULL);
    g_autofree char *path = g_canonicalize_filename(relative, NULL);
    if (g_mkdtemp(path))
        return g_steal_pointer(&path);
    unable(error, "free some space, or set TMPDIR to a folder that you can write",
           "cannot make a temporary folder in %s: %s", parent, g_strerror(errno));
    return NULL;
}

bool scratch_is_root(const char *folder)
{
    return g_regex_match_simple("/" ROOT_PREFIX "[0-9A-Z]{6}$", folder, 0, 0);
}

char *scratch_folder(GError **error)
{
    arm();
    if (!scratch_root)
        scratch_root = make_folder(g_get_tmp_dir(), ROOT_PREFIX "XXXXXX", error);
    return scratch_root ? make_folder(scratch_root, "XXXXXX", error) : NULL;
}
