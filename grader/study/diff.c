// Runs diff and diff3 on texts; see diff.h.
#include "study/diff.h"

#include <string.h>
#include <sys/wait.h>

#include "core/files.h"
#include "run/cleanup.h"

enum { DIFFERENT = 1 }; // the exit status for differences, or for a clash

// Runs `command` where `texts` are the files 1, 2 and so on. Gives its output, if its exit status
// is at most `worst`.
static char *run_on(const char *command, const char *const *texts, int worst, GError **error)
{
    g_autofree char *folder = scratch_folder(error);
    bool ready = folder != NULL;
    for (int i = 0; ready && texts[i]; i++) {
        g_autofree char *path = g_strdup_printf("%s/%d", folder, i + 1);
        ready = file_write(path, texts[i], error);
    }
    g_auto(GStrv) argv = g_strsplit(command, " ", -1);
    g_autofree char *output = NULL;
    int status;
    const bool ran = ready &&
                     g_spawn_sync(folder, argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                                  NULL, &status, NULL) &&
                     WIFEXITED(status) && WEXITSTATUS(status) <= worst;
    scratch_remove(folder);
    if (ready && !ran)
        unable(error, "install diffutils", "cannot run %s", argv[0]);
    return ran ? g_steal_pointer(&output) : NULL;
}

char *diff_texts(const char *before, const char *after, GError **error)
{
    g_autofree char *output =
        run_on("diff -u 1 2", (const char *[]){before, after, NULL}, DIFFERENT, error);
    if (!output)
        return NULL;
    const char *const first_hunk = strstr(output, "\n@@");
    return g_strdup(first_hunk ? first_hunk + 1 : "");
}

char *merge_texts(const char *own, const char *base, const char *fresh)
{
    // With -E, a change that both sides have made is no clash.
    return run_on("diff3 -m -E 1 2 3", (const char *[]){own, base, fresh, NULL}, 0, NULL);
}
