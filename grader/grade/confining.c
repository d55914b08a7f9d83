// Decides how far a grade is confined, and from what; see grading.h.
#include <sys/stat.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "grade/grading.h"
#include "labs/catalog.h"
#include "run/shelf.h"

#define UNCONFINED_VARIABLE "FENCELINE_UNCONFINED" // for a driver that confinement breaks

static void add_listed(GPtrArray *secrets, const char *variable)
{
    const char *const list = g_getenv(variable);
    g_auto(GStrv) folders = g_strsplit(list ? list : "", ":", -1);
    for (char **folder = folders; *folder; folder++)
        if (**folder)
            g_ptr_array_add(secrets, g_canonicalize_filename(*folder, NULL));
}

struct confinement *grade_confinement(const char *folder, const char *from,
                                      enum confinement_level level, GError **error)
{
    static const char *const of_the_kit[] = {"labs", "solutions", ".git"};
    static const char *const caches[] = {"judges", SHELF_FOLDER};
    g_autoptr(GPtrArray) secrets = LIST(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(of_the_kit); i++)
        g_ptr_array_add(secrets, kit_path("%s", of_the_kit[i]));
    g_ptr_array_add(secrets, from ? g_canonicalize_filename(from, NULL) : workspace_path("labs"));
    if (folder) {
        g_ptr_array_add(secrets, g_strdup(folder));
        g_ptr_array_add(secrets, catalog_solution_folder(folder));
    }
    add_listed(secrets, "FENCELINE_LABS");
    add_listed(secrets, HIDE_VARIABLE);
    for (size_t i = 0; i < G_N_ELEMENTS(caches); i++) {
        char *const cache = cache_folder(caches[i], error);
        if (!cache)
            return NULL;
        g_ptr_array_add(secrets, cache);
    }
    g_ptr_array_add(secrets, NULL);
    return confinement_new(level, (const char *const *)secrets->pdata, error);
}

static enum confinement_level level_of(const struct grade_options *options, bool debugger)
{
    if (options->untrusted)
        return CONFINE_ALWAYS;
    return debugger || g_getenv(UNCONFINED_VARIABLE) ? CONFINE_NEVER : CONFINE_IF_ABLE;
}

// Whatever our umask, another user must be able to read the copies. Their folder is private.
static void open_copies(const char *folder)
{
    g_autoptr(GPtrArray) names = folder_names(folder);
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        chmod(path, S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH);
    }
}

bool grading_confine(struct grading *grading, bool debugger, GError **error)
{
    const enum confinement_level level = level_of(grading->options, debugger);
    if (level == CONFINE_NEVER)
        return true;
    g_autoptr(GError) obstacle = NULL;
    grading->confinement =
        grade_confinement(grading->lab->folder, grading->options->from, level, &obstacle);
    if (grading->confinement) {
        open_copies(grading->folder);
        return true;
    }
    g_autofree char *cause = error_cause(obstacle);
    g_autofree char *fix = error_fix(obstacle);
    if (level == CONFINE_ALWAYS)
        return unable(error, fix, "untrusted work cannot be confined here: %s", cause);
    result_notice(grading->result, "the program ran unconfined, with all your rights: %s", cause);
    return true;
}
