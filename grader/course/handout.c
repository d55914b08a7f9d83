// Writes hand-outs; see handout.h.
#include "course/handout.h"

#include <string.h>
#include <sys/stat.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "labs/catalog.h"
#include "labs/skeleton.h"

// Tests hold pieces of solutions, and the template of a new lab is much like the first lab's.
#define NOT_FOR_STUDENTS "^/(chapters|templates)$|/tests$|_test\\.c$"

static bool copy_below(const char *from, const char *to, const char *below, const char *left_out,
                       GError **error)
{
    if (left_out && g_regex_match_simple(left_out, below, G_REGEX_RAW, 0))
        return true;
    g_autofree char *source = g_strconcat(from, below, NULL);
    g_autofree char *target = g_strconcat(to, below, NULL);
    if (!g_file_test(source, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(source, FALSE, error);
        g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
        const bool copied = bytes && file_write_bytes(target, bytes, error);
        if (copied && g_file_test(source, G_FILE_TEST_IS_EXECUTABLE))
            chmod(target, 0755);
        return copied;
    }
    g_autoptr(GPtrArray) names = folder_entries(source);
    EACH (const char, name, names) {
        g_autofree char *next = g_strconcat(below, "/", name, NULL);
        if (!copy_below(from, to, next, left_out, error))
            return false;
    }
    return true;
}

bool tree_copy(const char *from, const char *to, const char *left_out, GError **error)
{
    return copy_below(from, to, "", left_out, error);
}

static bool copy_from_kit(const char *name, const char *folder, GError **error)
{
    g_autofree char *from = kit_path("%s", name);
    g_autofree char *to = g_build_filename(folder, name, NULL);
    return tree_copy(from, to, NOT_FOR_STUDENTS, error);
}

// `chapter` is the path of its .md file. A private lab need not have one.
static bool copy_chapter(const char *chapter, const char *folder, GError **error)
{
    g_autofree char *examples = g_strndup(chapter, strlen(chapter) - strlen(".md"));
    const char *const parts[] = {chapter, examples};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *to =
            g_build_filename(folder, "book/chapters", strrchr(parts[i], '/'), NULL);
        if (g_file_test(parts[i], G_FILE_TEST_EXISTS) && !tree_copy(parts[i], to, NULL, error))
            return false;
    }
    return true;
}

static bool copy_opening_chapter(const char *folder, GError **error)
{
    g_autofree char *chapters = kit_path("book/chapters");
    g_autoptr(GPtrArray) names = folder_names(chapters);
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(chapters, name, NULL);
        if (g_str_has_prefix(name, "00-") && g_str_has_suffix(name, ".md"))
            return copy_chapter(path, folder, error);
    }
    return true;
}

// By name, so that nothing else that a teacher keeps in the lab's folder goes along.
static bool copy_lab(const struct definition *lab, bool with_book, const char *folder,
                     GError **error)
{
    g_autofree char *to = g_build_filename(folder, "labs", lab->name, NULL);
    g_autofree char *chapter = catalog_chapter(lab->folder);
    g_autofree char *own = g_strjoinv("|", lab->files);
    g_autofree char *left_out =
        g_strdup_printf("^/(%s)$|^/(?!(lab\\.ini|hints\\.md|judge\\.c|app\\.c|[^/]*\\.h)$)", own);
    for (char **file = lab->files; *file; file++) {
        g_autofree char *text = solution_edition(lab, *file, EDITION_SKELETON, error);
        g_autofree char *path = g_build_filename(folder, "skeletons", lab->name, *file, NULL);
        if (!text || !file_write(path, text, error))
            return false;
    }
    return tree_copy(lab->folder, to, left_out, error) &&
           (!with_book || copy_chapter(chapter, folder, error));
}

static bool write_file(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, text, error);
}

bool handout_write(const struct handout *handout, const char *folder, GError **error)
{
    // The grader's reports are drawn in the book's colours, and point to its pages on findings.
    const char *const parts[] = {"Makefile",
                                 "LICENSE",
                                 "common",
                                 "grader",
                                 "kernels",
                                 "book/theme",
                                 handout->with_book ? "book" : "book/findings"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (!copy_from_kit(parts[i], folder, error))
            return false;
    EACH (const struct definition, lab, handout->labs)
        if (!copy_lab(lab, handout->with_book, folder, error))
            return false;
    g_autofree char *own_files = kit_path("grader/templates/handout");
    g_autofree char *edition = g_uuid_string_random();
    return tree_copy(own_files, folder, NULL, error) &&
           write_file(folder, "grader/handout/edition", edition, error) &&
           (!handout->with_book || copy_opening_chapter(folder, error)) &&
           (!handout->course_text || write_file(folder, COURSE_FILE, handout->course_text, error));
}
