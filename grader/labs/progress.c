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

// An object, which is empty if there is no such record.
static json_t *load(const char *kind, const char *lab)
{
    g_autofree char *path = record_path(kind, lab);
    g_autofree char *text = file_read_text(path, NULL);
    g_autoptr(json_t) record = text ? json_loads(text, 0, NULL) : NULL;
    return json_is_integer(json_object_get(record, "version")) ? g_steal_pointer(&record)
                                                               : json_object();
}

static bool store(const char *kind, const char *lab, const json_t *record, GError **error)
{
    g_autofree char *text = json_dumps(record, JSON_COMPACT);
    g_autofree char *path = record_path(kind, lab);
    return file_write(path, text, error);
}

void progress_remember(struct result *result)
{
    if (result->status == STATUS_INCOMPLETE)
        return;
    g_autoptr(json_t) record =
        json_pack("{si s[o]}", "version", RESULT_VERSION, "labs", result_to_json(result));
    g_autoptr(GError) error = NULL;
    if (store("results", result->name, record, &error))
        return;
    g_autofree char *cause = error_cause(error);
    result_notice(result, "progress was not saved: %s", cause);
}

static json_t *stored_result(const struct definition *lab)
{
    g_autoptr(json_t) record = load("results", lab->name);
    return json_incref(json_array_get(json_object_get(record, "labs"), 0));
}

bool progress_exists(const struct definition *lab)
{
    g_autoptr(json_t) stored = stored_result(lab);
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
    g_autoptr(json_t) stored = stored_result(lab);
    return stored && progress_covers(lab, json_object_get(stored, "files"))
               ? result_from_json(stored)
               : NULL;
}

unsigned progress_note(const struct definition *lab, const char *name)
{
    g_autoptr(json_t) notes = load("notes", lab->name);
    const json_int_t count = json_integer_value(json_object_get(notes, name));
    return (unsigned)CLAMP(count, 0, G_MAXINT);
}

// Fields that a later release has added are kept.
bool progress_set_note(const struct definition *lab, const char *name, unsigned count,
                       GError **error)
{
    g_autoptr(json_t) notes = load("notes", lab->name);
    json_object_update_missing_new(notes, json_pack("{si}", "version", NOTES_VERSION));
    json_object_set_new(notes, name, json_integer(count));
    return store("notes", lab->name, notes, error);
}
