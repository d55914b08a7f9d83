// Writes a platform's bundle: its files from grader/templates/, and a hand-out to grade with.

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "course/archive.h"
#include "course/handout.h"
#include "course/platforms.h"
#include "run/cleanup.h"

// Fills in the blanks of the template's files.
static bool fill_in(const char *path, const char *labs, GError **error)
{
    g_autoptr(GPtrArray) names = folder_entries(path);
    EACH (const char, name, names) {
        g_autofree char *below = g_build_filename(path, name, NULL);
        if (!fill_in(below, labs, error))
            return false;
    }
    g_autofree char *before = file_read_text(path, NULL);
    g_autoptr(GString) text = g_string_new(before);
    g_autofree char *uuid = g_uuid_string_random();
    const guint blanks =
        g_string_replace(text, "@LABS@", labs, 0) + g_string_replace(text, "@UUID@", uuid, 0);
    return blanks == 0 || file_write(path, text->str, error);
}

static bool write_bundle(const struct course_platform *platform, const struct course *course,
                         const char *folder, GError **error)
{
    g_autofree char *template = kit_path("grader/templates/%s", platform->name);
    g_autofree char *kit = g_build_filename(folder, "fenceline", NULL);
    g_autofree char *text = course_text(course, NULL, platform->secret);
    g_autoptr(GString) labs = g_string_new("");
    EACH (const struct definition, lab, course->labs)
        g_string_append_printf(labs, "%s%02u", labs->len ? " " : "", lab->number);
    return tree_copy(template, folder, NULL, error) && fill_in(folder, labs->str, error) &&
           (!platform->report ||
            handout_write(&(struct handout){course->labs, text, false}, kit, error));
}

// A teacher edits such files as question/info.json, and may have a .gitlab-ci.yml already.
static bool replaces_nothing(const char *from, const char *to, GError **error)
{
    if (!g_file_test(from, G_FILE_TEST_IS_DIR))
        return !g_file_test(to, G_FILE_TEST_EXISTS) ||
               refuse(error, "move it away, or name another folder", "%s exists already", to);
    g_autoptr(GPtrArray) names = folder_entries(from);
    EACH (const char, name, names) {
        g_autofree char *inner_from = g_build_filename(from, name, NULL);
        g_autofree char *inner_to = g_build_filename(to, name, NULL);
        if (!replaces_nothing(inner_from, inner_to, error))
            return false;
    }
    return true;
}

static bool deliver(const struct course_platform *platform, const char *bundle, const char *folder,
                    GError **error)
{
    if (!platform->archive)
        return replaces_nothing(bundle, folder, error) && tree_copy(bundle, folder, NULL, error);
    g_autofree char *archive = g_build_filename(folder, platform->archive, NULL);
    g_autofree char *from = g_build_filename(bundle, platform->beside, NULL);
    g_autofree char *to = g_build_filename(folder, platform->beside, NULL);
    g_mkdir_with_parents(folder, 0777);
    return (!platform->beside || g_file_test(to, G_FILE_TEST_EXISTS) ||
            tree_copy(from, to, NULL, error)) &&
           archive_pack(bundle, "", archive, error);
}

bool platform_export(const struct course_platform *platform, const struct course *course,
                     const char *folder, GError **error)
{
    guint64 seed;
    g_autofree char *bundle = scratch_folder(error);
    return bundle && (!platform->secret || course_seed(course, &seed, error)) &&
           write_bundle(platform, course, bundle, error) &&
           deliver(platform, bundle, folder, error);
}
