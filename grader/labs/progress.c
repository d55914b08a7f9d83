// Stores and recalls progress; see progress.h. A result's file is what `grade --format json` prints.
#include "labs/progress.h"

#include "core/files.h"
#include "core/kit.h"
#include "grade/grade.h"
#include "labs/catalog.h"

enum { NOTES_VERSION = 1 };

static char *record_path(const char *kind, const char *lab)
{
    return workspace_path(WORKSPACE_MARKER "/%s/%s.json", kind, lab);
}

// An object, which is empty if there are no notes.
static json_t *load_notes(const struct definition *lab)
{
    g_autofree char *path = record_path("notes", lab->name);
    g_autoptr(json_t) notes = json_load_file(path, 0, NULL);
    return json_is_integer(json_object_get(notes, "version")) ? g_steal_pointer(&notes)
                                                              : json_object();
}

void progress_remember(struct result *result)
{
    if (result->status == STATUS_INCOMPLETE)
        return;
    g_autofree char *path = record_path("results", result->name);
    g_autoptr(GError) error = NULL;
    if (result_store(result, path, &error))
        return;
    g_autofree char *cause = error_cause(error);
    result_notice(result, "progress was not saved: %s", cause);
}

static struct result *stored_result(const struct definition *lab)
{
    g_autofree char *path = record_path("results", lab->name);
    return result_load(path);
}

bool progress_exists(const struct definition *lab)
{
    g_autoptr(Result) stored = stored_result(lab);
    return stored != NULL;
}

bool progress_covers(const struct definition *lab, const json_t *hashes)
{
    g_autofree char *work = catalog_work_folder(lab->folder, NULL);
    g_autoptr(json_t) present = grade_file_hashes((const char *const *)lab->files, work);
    return json_equal(present, hashes);
}

struct result *progress_current(const struct definition *lab)
{
    g_autoptr(Result) stored = stored_result(lab);
    return stored && progress_covers(lab, stored->files) ? g_steal_pointer(&stored) : NULL;
}

unsigned progress_note(const struct definition *lab, const char *name)
{
    g_autoptr(json_t) notes = load_notes(lab);
    const json_int_t count = json_integer_value(json_object_get(notes, name));
    return (unsigned)CLAMP(count, 0, G_MAXINT);
}

// Fields that a later release has added are kept.
bool progress_set_note(const struct definition *lab, const char *name, unsigned count,
                       GError **error)
{
    g_autoptr(json_t) notes = load_notes(lab);
    json_object_update_missing_new(notes, json_pack("{si}", "version", NOTES_VERSION));
    json_object_set_new(notes, name, json_integer(count));
    g_autofree char *text = json_dumps(notes, JSON_COMPACT);
    g_autofree char *path = record_path("notes", lab->name);
    return file_write(path, text, error);
}
