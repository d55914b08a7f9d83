// Decides which files of an upload are a lab's; see upload.h. It guesses only where there is one
// sensible guess, and says so; otherwise the choice is unclear, and a person decides.
#include "course/upload.h"

#include <string.h>

#include "core/files.h"
#include "core/list.h"
#include "labs/catalog.h"
#include "labs/skeleton.h"

// How well a file's folders fit the lab; the best comes first.
enum fit { FIT_NAMED, FIT_UNNAMED, FIT_NOT };

// Folders that a clone of the kit has, with files that are not the student's work.
#define KIT_FOLDERS                                                                                \
    "(^|/)(solutions|skeletons|kernels/baseline|book/(chapters|findings)|grader/[a-z]+|common)/"

// "06-map-unmap", "map_unmap", "Lab 6" and "06" all name a lab, as folders or before a file's name.
static enum fit fit_of(const char *path, const struct definition *lab, bool alone)
{
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(path, -1), "_ ", '-');
    g_autofree char *pattern =
        g_strdup_printf("(^|/)0?%u/|(^|[/-])(lab-?0?%u|(%02u-)?%s)[/.-]", lab->number, lab->number,
                        lab->number, strchr(lab->name, '-') + 1);
    if (g_regex_match_simple(pattern, lower, G_REGEX_RAW, 0))
        return FIT_NAMED;
    g_autoptr(GPtrArray) folders = alone ? catalog_all() : g_ptr_array_new();
    EACH (const char, folder, folders)
        if (strstr(lower, strrchr(folder, '/') + 1))
            return FIT_NOT;
    return alone ? FIT_UNNAMED : FIT_NOT;
}

// "Kernel.CL", "host-1.c", "host (2).c" and "kernel.cl.txt" are what systems make of a name.
static bool is_named(const char *path, const char *file)
{
    const char *const dot = strrchr(file, '.');
    g_autofree char *pattern = g_strdup_printf("(^|/)%.*s(-\\d+| ?\\(\\d+\\))*\\%s(\\.txt)?$",
                                               (int)(dot - file), file, dot);
    return g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// A file of the same kind under a name of the student's own.
static bool could_be(const char *path, const char *file, const struct definition *lab)
{
    for (char **other = lab->files; *other; other++)
        if (is_named(path, *other))
            return false;
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, strrchr(file, '.')) && !is_named(path, "judge.c") &&
           !is_named(path, "app.c") && !is_named(path, "problem.h");
}

static gboolean same_contents(const void *a, const void *b)
{
    const struct source_file *const first = a;
    const struct source_file *const second = b;
    return first->contents && second->contents && g_bytes_equal(first->contents, second->contents);
}

// The best candidates for a file, less those that repeat another.
static GPtrArray *candidates(const GPtrArray *sources, const struct definition *lab, bool alone,
                             const char *file)
{
    GPtrArray *const best = g_ptr_array_new();
    unsigned best_rank = G_MAXUINT;
    EACH (struct source_file, source, sources) {
        const bool named = is_named(source->path, file);
        const enum fit fit =
            named || could_be(source->path, file, lab) ? fit_of(source->path, lab, alone) : FIT_NOT;
        const bool kits = g_regex_match_simple(KIT_FOLDERS, source->path, G_REGEX_RAW, 0);
        const unsigned rank = 4 * kits + 2 * fit + !named;
        if (fit == FIT_NOT || rank > best_rank || (kits && (!named || fit != FIT_NAMED)))
            continue;
        if (rank < best_rank)
            g_ptr_array_set_size(best, 0);
        best_rank = rank;
        if (!g_ptr_array_find_with_equal_func(best, source, same_contents, NULL))
            g_ptr_array_add(best, source);
    }
    return best;
}

// Null if the candidates settle it.
static char *doubt(const GPtrArray *found, const char *file)
{
    const struct source_file *const first = found->pdata[0];
    const struct source_file *const last = found->pdata[found->len - 1];
    if (found->len > 1)
        return g_strdup_printf("%s could be %s or %s, which differ", file, first->path, last->path);
    if (!first->contents)
        return g_strdup_printf("%s is a link, or is larger than 1 MiB", first->path);
    if (g_regex_match_simple(KIT_FOLDERS, first->path, G_REGEX_RAW, 0))
        return g_strdup_printf("the only %s is %s, which may be the kit's and not the student's",
                               file, first->path);
    return NULL;
}

static enum choice choose_file(const GPtrArray *found, const char *file, const char *path,
                               GPtrArray *remarks)
{
    if (found->len == 0)
        return CHOICE_NOTHING;
    const struct source_file *const source = found->pdata[0];
    g_autoptr(GError) error = NULL;
    char *const unclear = doubt(found, file);
    if (unclear || !file_write_bytes(path, source->contents, &error)) {
        g_ptr_array_add(remarks, unclear ? unclear : error_cause(error));
        return CHOICE_UNCLEAR;
    }
    if (!is_named(source->path, file))
        g_ptr_array_add(remarks, g_strdup_printf("%s was taken as %s", source->path, file));
    return CHOICE_MADE;
}

static bool fill_in(const struct definition *lab, const char *file, const char *path,
                    GPtrArray *remarks)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *skeleton = solution_edition(lab, file, EDITION_SKELETON, &error);
    const bool filled = skeleton && file_write(path, skeleton, &error);
    g_ptr_array_add(remarks,
                    filled ? g_strdup_printf("there is no %s, so the skeleton's was used", file)
                           : error_cause(error));
    return filled;
}

// Sources that belong to no lab in particular may be this one's.
static bool has_unplaced_sources(const GPtrArray *sources, const struct definition *lab,
                                 GPtrArray *remarks)
{
    g_autoptr(GPtrArray) found = candidates(sources, lab, true, "kernel.cl");
    if (found->len > 0)
        g_ptr_array_add(remarks,
                        g_strdup_printf("nothing says which lab %s is for",
                                        ((const struct source_file *)found->pdata[0])->path));
    return found->len > 0;
}

enum choice upload_choose(const GPtrArray *sources, const struct definition *lab, bool alone,
                          const char *folder, GPtrArray *remarks)
{
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    for (char **file = lab->files; *file; file++) {
        g_autoptr(GPtrArray) found = candidates(sources, lab, alone, *file);
        g_autofree char *path = g_build_filename(folder, *file, NULL);
        const enum choice choice = choose_file(found, *file, path, remarks);
        if (choice == CHOICE_UNCLEAR)
            return choice;
        if (choice == CHOICE_NOTHING)
            g_ptr_array_add(lacking, *file);
    }
    if (lacking->len == g_strv_length(lab->files))
        return has_unplaced_sources(sources, lab, remarks) ? CHOICE_UNCLEAR : CHOICE_NOTHING;
    EACH (const char, file, lacking) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        if (!fill_in(lab, file, path, remarks))
            return CHOICE_UNCLEAR;
    }
    return CHOICE_MADE;
}
