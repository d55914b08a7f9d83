// Copies of a lab's answer, to edit and to grade; see bench.h.
#include <string.h>

#include "bench/bench.h"
#include "core/files.h"
#include "core/list.h"
#include "labs/audit.h"
#include "labs/catalog.h"
#include "labs/skeleton.h"
#include "run/cleanup.h"

static char *choose_mistake(const struct definition *lab, const char *file)
{
    g_autofree char *solution = catalog_solution_folder(lab->folder);
    g_autofree char *folder = g_build_filename(solution, "mistakes", NULL);
    g_autofree char *header = g_strconcat("\n+++ b/", file, NULL);
    g_autoptr(GPtrArray) names = folder_names(folder);
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *patch = file_read_text(path, NULL);
        if (patch && strstr(patch, header))
            return g_steal_pointer(&path);
    }
    return g_build_filename(folder, names->len ? names->pdata[0] : NULL, NULL);
}

struct draft *draft_new(const struct definition *lab, const char *mistaken)
{
    g_autoptr(GError) error = NULL;
    struct draft *const draft = g_new(struct draft, 1);
    *draft = (struct draft){.lab = lab, .from = scratch_folder(&error)};
    insist(error);
    draft->folder = g_build_filename(draft->from, lab->name, NULL);
    g_autofree char *patch = mistaken ? choose_mistake(lab, mistaken) : NULL;
    if (solution_write(lab, EDITION_ANSWER, draft->from, &error) && patch)
        patch_apply(patch, draft->folder, &error);
    insist(error);
    return draft;
}

void draft_free(struct draft *draft)
{
    scratch_remove(draft->from);
    g_free(draft->from);
    g_free(draft->folder);
    g_free(draft);
}

char *draft_text(const struct draft *draft, const char *file)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(draft->folder, file, NULL);
    char *const text = file_read_text(path, &error);
    insist(error);
    return text;
}

void draft_write(const struct draft *draft, const char *file, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(draft->folder, file, NULL);
    file_write(path, text, &error);
    insist(error);
}

void draft_edit(const struct draft *draft, const char *file)
{
    static unsigned edits;
    g_autofree char *text = draft_text(draft, file);
    g_autofree char *edited = g_strdup_printf("%s\ntypedef int edit_%u;\n", text, ++edits);
    draft_write(draft, file, edited);
}
