// Stores and recalls results; see progress.h. A file is what `grade --format json` prints.
#include "labs/progress.h"

#include "core/files.h"
#include "core/kit.h"
#include "grade/grade.h"
#include "labs/catalog.h"

static char *result_path(const char *lab)
{
    return workspace_path(WORKSPACE_MARKER "/results/%s.json", lab);
}

bool progress_store(const struct result *result, GError **error)
{
    g_autoptr(json_t) document =
        json_pack("{si s[o]}", "version", RESULT_VERSION, "labs", result_to_json(result));
    g_autofree char *text = json_dumps(document, JSON_COMPACT);
    g_autofree char *path = result_path(result->name);
    return file_write(path, text, error);
}

struct result *progress_current(const struct definition *lab)
{
    g_autofree char *path = result_path(lab->name);
    g_autoptr(json_t) document = json_load_file(path, 0, NULL);
    const json_t *const stored = json_array_get(json_object_get(document, "labs"), 0);
    if (!stored)
        return NULL;
    g_autofree char *work = catalog_work_folder(lab->folder, NULL);
    g_autoptr(json_t) hashes = grade_file_hashes((const char *const *)lab->files, work);
    return json_equal(hashes, json_object_get(stored, "files")) ? result_from_json(stored) : NULL;
}
