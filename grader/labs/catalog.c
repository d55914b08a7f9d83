// Finds labs' folders; see catalog.h.
#include "labs/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "core/text.h"

static const char *name_of(const char *folder)
{
    return strrchr(folder, '/') + 1;
}

static gboolean same_name(const void *a, const void *b)
{
    return strcmp(name_of(a), name_of(b)) == 0;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(name_of(*(const char *const *)a), name_of(*(const char *const *)b));
}

// A workspace's folder with no lab.ini holds only a learner's files.
static void add_labs(GPtrArray *folders, const char *parent, bool only_defined)
{
    g_autoptr(GPtrArray) names = folder_names(parent);
    g_autofree char *absolute = g_canonicalize_filename(parent, NULL);
    EACH (const char, name, names) {
        g_autofree char *folder = g_build_filename(absolute, name, NULL);
        g_autofree char *definition = g_build_filename(folder, "lab.ini", NULL);
        if (g_regex_match_simple(LAB_NAME_PATTERN, name, 0, 0) &&
            g_file_test(only_defined ? definition : folder,
                        only_defined ? G_FILE_TEST_EXISTS : G_FILE_TEST_IS_DIR) &&
            !g_ptr_array_find_with_equal_func(folders, folder, same_name, NULL))
            g_ptr_array_add(folders, g_steal_pointer(&folder));
    }
}

static GPtrArray *gather(bool from_workspace)
{
    GPtrArray *const folders = LIST(g_free);
    const char *const private = g_getenv("FENCELINE_LABS");
    g_auto(GStrv) parents = g_strsplit(private ? private : "", ":", -1);
    for (char **parent = parents; *parent; parent++)
        add_labs(folders, *parent, false);
    g_autofree char *in_workspace = workspace_path("labs");
    g_autofree char *in_kit = kit_path("labs");
    if (from_workspace)
        add_labs(folders, in_workspace, true);
    add_labs(folders, in_kit, false);
    g_ptr_array_sort(folders, by_name);
    return folders;
}

GPtrArray *catalog_all(void)
{
    return gather(true);
}

GPtrArray *catalog_shipped(void)
{
    return gather(false);
}

char *catalog_find(const char *wanted, GError **error)
{
    g_autofree char *base = g_path_get_basename(wanted); // a shell completes to labs/06-map-unmap/
    guint64 number;
    const bool numbered = g_ascii_string_to_unsigned(base, 10, 0, G_MAXINT, &number, NULL);
    g_autoptr(GPtrArray) folders = catalog_all();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    EACH (const char, folder, folders) {
        const char *const name = name_of(folder);
        const char *const words = strchr(name, '-') + 1;
        if (numbered ? (guint64)atoi(name) == number
                     : strcmp(base, name) == 0 || strcmp(base, words) == 0)
            return g_strdup(folder);
        g_ptr_array_add(names, (char *)name);
        g_ptr_array_add(names, (char *)words);
    }
    const char *const closest = numbered ? NULL : text_closest(base, names);
    g_autofree char *fix = closest ? g_strdup_printf("did you mean '%s'?", closest)
                                   : g_strdup_printf("`%s list` shows the labs", kit_command());
    refuse(error, fix, "there is no lab '%s'", wanted);
    return NULL;
}

GPtrArray *catalog_select(char *const *wanted, GError **error)
{
    g_autoptr(GPtrArray) folders = *wanted ? LIST(g_free) : catalog_all();
    for (; *wanted; wanted++) {
        g_autofree char *folder = catalog_find(*wanted, error);
        if (!folder)
            return NULL;
        if (!g_ptr_array_find_with_equal_func(folders, folder, same_name, NULL))
            g_ptr_array_add(folders, g_steal_pointer(&folder));
    }
    if (folders->len > 0)
        return g_steal_pointer(&folders);
    unable(error, "restore the labs/ folder", "there are no labs");
    return NULL;
}

static bool is_summit_of(const char *folder, const char *from)
{
    g_autofree char *whole = g_canonicalize_filename(from, NULL);
    g_autofree char *ending = g_build_filename("/", name_of(folder), SUMMIT, NULL);
    return g_str_has_suffix(whole, ending);
}

char *catalog_work_folder(const char *folder, const char *from)
{
    if (from)
        return g_build_filename(from, is_summit_of(folder, from) ? NULL : name_of(folder), NULL);
    g_autofree char *own = workspace_path("labs/%s", name_of(folder));
    g_autofree char *shipped = kit_path("labs/%s", name_of(folder));
    // A teacher works on a private lab where it stands.
    const bool private = strcmp(folder, shipped) != 0 && !g_file_test(own, G_FILE_TEST_IS_DIR);
    return g_strdup(private ? folder : own);
}

char *catalog_solution_folder(const char *folder)
{
    g_autofree char *relative = g_strconcat("../../solutions/", name_of(folder), NULL);
    return g_canonicalize_filename(relative, folder);
}

char *catalog_chapter(const char *folder)
{
    g_autofree char *relative = g_strconcat("../../book/chapters/", name_of(folder), ".md", NULL);
    return g_canonicalize_filename(relative, folder);
}
