// Makes the skeleton and the plain answer from a marked solution; see skeleton.h.
#include "labs/skeleton.h"

#include <string.h>

#include "core/files.h"
#include "labs/catalog.h"

#define OPENING "//>"
#define CLOSING "//<"

static void add_skeleton_line(GString *out, const char *line, size_t indent)
{
    const char *const text = line + indent + strlen(OPENING);
    if (*text)
        g_string_append_printf(out, "%.*s%s", (int)indent, line, text + (*text == ' '));
    g_string_append_c(out, '\n');
}

// A region is named for the walk-through's listings, and means nothing to a learner.
static bool is_region_mark(const char *line)
{
    return g_regex_match_simple("^\\s*// \\[/?[\\w-]+\\]\\s*$", line, G_REGEX_RAW, 0);
}

static char *shipped_skeleton(const struct definition *lab, const char *file, GError **error)
{
    g_autofree char *relative = g_build_filename("../../skeletons", lab->name, file, NULL);
    g_autofree char *path = g_canonicalize_filename(relative, lab->folder);
    return file_read_text(path, error);
}

char *solution_edition(const struct definition *lab, const char *file, enum edition edition,
                       GError **error)
{
    g_autofree char *folder = catalog_solution_folder(lab->folder);
    if (edition == EDITION_SKELETON && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return shipped_skeleton(lab, file, error);
    g_autofree char *path =
        g_build_filename(folder, edition == EDITION_SUMMIT ? SUMMIT : "", file, NULL);
    g_autofree char *text = file_read_text(path, error);
    if (!text)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    g_autoptr(GString) out = g_string_new("");
    bool in_answer = false;
    for (char **line = lines; *line; line++) {
        const size_t indent = strspn(*line, " \t");
        if (g_str_has_prefix(*line + indent, OPENING)) {
            in_answer = true;
            if (edition == EDITION_SKELETON)
                add_skeleton_line(out, *line, indent);
        } else if (g_str_has_prefix(*line + indent, CLOSING)) {
            in_answer = false;
        } else if (edition != EDITION_SKELETON || !(in_answer || is_region_mark(*line))) {
            g_string_append_printf(out, "%s\n", *line);
        }
    }
    if (!in_answer)
        return g_strdup(out->str);
    unable(error, "end it with a line " CLOSING, "the last answer in %s is not closed", path);
    return NULL;
}

bool solution_write(const struct definition *lab, enum edition edition, const char *parent,
                    GError **error)
{
    for (char **file = lab->files; *file; file++) {
        g_autofree char *text = solution_edition(lab, *file, edition, error);
        g_autofree char *path = g_build_filename(parent, lab->name, *file, NULL);
        if (!text || !file_write(path, text, error))
            return false;
    }
    return true;
}
