// Writes a compilation database; see editors.h.
#include "study/editors.h"

#include "core/fields.h"
#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"

static json_t *arguments_for(const char *file)
{
    g_autofree char *common = kit_path("common");
    if (g_str_has_suffix(file, ".c"))
        return json_pack("[sssssoso]", "gcc", "-std=gnu11", "-Wall",
                         "-DCL_TARGET_OPENCL_VERSION=300", "-I", json_text(common), "-c",
                         json_text(file));
    if (g_str_has_suffix(file, ".cl"))
        return json_pack("[sssso]", "clang", "-xcl", "-cl-std=CL2.0", "-c", json_text(file));
    return NULL;
}

static void add_lab(json_t *entries, const char *folder)
{
    g_autoptr(GPtrArray) files = folder_names(folder);
    EACH (const char, file, files) {
        json_t *const arguments = arguments_for(file);
        if (arguments)
            json_array_append_new(entries,
                                  json_pack("{so so so}", "directory", json_text(folder), "file",
                                            json_text(file), "arguments", arguments));
    }
}

bool editors_write(const char *root, GError **error)
{
    g_autofree char *path = g_build_filename(root, "compile_commands.json", NULL);
    g_autoptr(json_t) earlier = json_load_file(path, 0, NULL);
    g_autoptr(json_t) entries = json_array();
    size_t i;
    json_t *entry;
    json_array_foreach (earlier, i, entry)
        if (!g_regex_match_simple("/labs/[^/]+$", field_text(entry, "directory"), 0, 0))
            json_array_append(entries, entry);
    g_autofree char *labs = g_build_filename(root, "labs", NULL);
    g_autoptr(GPtrArray) names = folder_names(labs);
    EACH (const char, name, names) {
        g_autofree char *folder = g_build_filename(labs, name, NULL);
        add_lab(entries, folder);
    }
    g_autofree char *text = json_dumps(entries, JSON_INDENT(1));
    return file_write(path, text, error);
}
