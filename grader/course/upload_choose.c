// Decides which files of an upload are a lab's; see upload.h. It guesses only where there is one
// sensible guess, and says so; otherwise the choice is unclear, and a person decides.
#include "course/upload.h"

#include <string.h>

#include "core/files.h"
#include "core/list.h"
#include "course/archive.h"
#include "labs/skeleton.h"

// How well a file's folders fit the lab; the best comes first.
enum fit { FIT_NAMED, FIT_UNNAMED, FIT_NOT };

// Folders that a clone of the kit has, with files that are not the student's work.
#define KIT_FOLDERS                                                                                \
    "(^|/)((solutions|skeletons|book/(chapters|findings)|grader/[a-z]+|common)/|kernels/"          \
    "(baseline/|experiments/|pipes\\.cl$|doctor\\.c$))"

// The search for one lab's files.
struct search {
    const struct upload *upload;
    const struct definition *lab;
    bool alone; // a file whose path names no lab is this one's
    GPtrArray *taken, *remarks;
};

static bool is_kits(const char *path)
{
    return g_regex_match_simple(KIT_FOLDERS, path, G_REGEX_RAW, 0);
}

// `named` is the lab that a file's path names, or null.
static enum fit fit_of(const struct search *search, const char *named)
{
    if (named)
        return strcmp(named, search->lab->name) == 0 ? FIT_NAMED : FIT_NOT;
    return search->alone ? FIT_UNNAMED : FIT_NOT;
}

// Whether a file is called what `file` is before its dot, and then by the pattern `ending`.
static bool has_stem(const char *path, const char *file, const char *ending)
{
    g_autofree char *pattern = g_strdup_printf("(^|/)%.*s" COPY_NUMBER "%s$",
                                               (int)(strrchr(file, '.') - file), file, ending);
    return g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// "Kernel.CL", "host-1.c", "host (2).c" and "kernel.cl-1.txt" are what systems make of a name.
static bool is_named(const char *path, const char *file)
{
    g_autofree char *ending = g_strdup_printf("\\%s(" COPY_NUMBER "\\.txt)?", strrchr(file, '.'));
    return has_stem(path, file, ending);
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
static GPtrArray *candidates(const struct search *search, const char *file)
{
    GPtrArray *const best = g_ptr_array_new();
    unsigned best_rank = G_MAXUINT;
    EACH (struct source_file, source, search->upload->sources) {
        const enum fit fit = fit_of(search, source->lab);
        const bool named = fit != FIT_NOT && is_named(source->path, file);
        if (fit == FIT_NOT || !(named || could_be(source->path, file, search->lab)))
            continue;
        const bool kits = is_kits(source->path);
        const unsigned rank = 4 * kits + 2 * fit + !named;
        if (rank > best_rank || (kits && (!named || fit != FIT_NAMED)))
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
    if (is_kits(first->path))
        return g_strdup_printf("the only %s is %s, which may be the kit's and not the student's",
                               file, first->path);
    return NULL;
}

G_GNUC_PRINTF(2, 3) static void remark(const struct search *search, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(search->remarks, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

// What is not text is for a person to look at.
static bool is_text(const struct search *search, const struct source_file *source)
{
    size_t size;
    const char *const bytes = g_bytes_get_data(source->contents, &size);
    const bool text = size == 0 || !memchr(bytes, 0, size);
    if (!text || size == 0)
        remark(search, "%s %s", source->path,
               text ? "is empty" : "holds zero bytes: it is UTF-16, or not text at all");
    return text;
}

static void remark_on_choice(const struct search *search, const struct source_file *chosen,
                             const char *file)
{
    if (!is_named(chosen->path, file))
        remark(search, "%s was taken as %s", chosen->path, file);
    EACH (const struct source_file, other, search->upload->sources)
        if (fit_of(search, other->lab) != FIT_NOT && is_named(other->path, file) &&
            !is_kits(other->path) && !same_contents(other, chosen)) {
            remark(search, "%s was graded, and not %s, which differs", chosen->path, other->path);
            return;
        }
}

// A file that was not found may be there in a form that we cannot read, such as kernel.cl.rtf.
static bool is_disguised(const struct search *search, const char *file)
{
    EACH (const char, path, search->upload->others)
        if (has_stem(path, file, "(\\.[^/]*)?") && !is_kits(path) &&
            fit_of(search, upload_lab_of(search->upload, path)) != FIT_NOT) {
            remark(search, "there is no %s, but there is %s", file, path);
            return true;
        }
    return false;
}

static bool write_bytes(const struct search *search, const char *folder, const char *file,
                        GBytes *bytes)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(folder, file, NULL);
    if (file_write_bytes(path, bytes, &error))
        return true;
    g_ptr_array_add(search->remarks, error_cause(error));
    return false;
}

static enum choice choose_file(const struct search *search, const char *file, const char *folder)
{
    g_autoptr(GPtrArray) found = candidates(search, file);
    if (found->len == 0)
        return is_disguised(search, file) ? CHOICE_UNCLEAR : CHOICE_NOTHING;
    char *const unclear = doubt(found, file);
    if (unclear) {
        g_ptr_array_add(search->remarks, unclear);
        return CHOICE_UNCLEAR;
    }
    const struct source_file *const source = found->pdata[0];
    if (!is_text(search, source) || !write_bytes(search, folder, file, source->contents))
        return CHOICE_UNCLEAR;
    g_ptr_array_add(search->taken, source->path);
    remark_on_choice(search, source, file);
    return CHOICE_MADE;
}

static bool fill_in(const struct search *search, const char *file, const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *skeleton = solution_edition(search->lab, file, EDITION_SKELETON, &error);
    g_ptr_array_add(search->remarks,
                    skeleton ? g_strdup_printf("there is no %s, so the skeleton's was used", file)
                             : error_cause(error));
    g_autoptr(GBytes) bytes = skeleton ? g_bytes_new(skeleton, strlen(skeleton)) : NULL;
    return bytes && write_bytes(search, folder, file, bytes);
}

// Sources that belong to no lab in particular may be this one's.
static bool has_unplaced_sources(const struct search *search)
{
    EACH (const struct source_file, source, search->upload->sources)
        for (char **file = search->lab->files; *file && !source->lab; file++)
            if ((is_named(source->path, *file) ||
                 (g_str_has_suffix(*file, ".cl") && could_be(source->path, *file, search->lab))) &&
                !is_kits(source->path)) {
                remark(search, "nothing says which lab %s is for", source->path);
                return true;
            }
    return false;
}

enum choice upload_choose(const struct upload *upload, const struct definition *lab,
                          const char *folder, GPtrArray *taken, GPtrArray *remarks)
{
    const struct search search = {upload, lab, upload->labs->len == 1, taken, remarks};
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    for (char **file = lab->files; *file; file++) {
        const enum choice choice = choose_file(&search, *file, folder);
        if (choice == CHOICE_UNCLEAR)
            return choice;
        if (choice == CHOICE_NOTHING)
            g_ptr_array_add(lacking, *file);
    }
    if (lacking->len == g_strv_length(lab->files))
        return has_unplaced_sources(&search) ? CHOICE_UNCLEAR : CHOICE_NOTHING;
    EACH (const char, file, lacking)
        if (!fill_in(&search, file, folder))
            return CHOICE_UNCLEAR;
    return CHOICE_MADE;
}
