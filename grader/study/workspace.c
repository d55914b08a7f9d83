// Makes, updates and resets the learner's folders; see workspace.h.
#include "study/workspace.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "labs/catalog.h"
#include "labs/skeleton.h"
#include "render/terminal.h"
#include "study/diff.h"

#define BESIDE ".new" // ends the name of a skeleton that could not be merged
#define WRITE_FIX "free some space, or get permission to write there"

// One lab's folders in a workspace.
struct desk {
    const struct definition *lab;
    char *work;    // the learner's files
    char *records; // what they were last given
    char *shelf;   // the dated copies
    char *kept;    // this command's dated copy, once there is one
    bool is_new;   // so that its files need no mention
    unsigned changes;
};

static bool exists_in(const char *folder, const char *file)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

// A hand-out brings a lab's folder, but none of the learner's files.
static bool has_work(const struct definition *lab, const char *work)
{
    for (char **file = lab->files; *file; file++)
        if (exists_in(work, *file))
            return true;
    return false;
}

// Takes `work`.
static struct desk desk_open(const struct definition *lab, const char *root, char *work)
{
    return (struct desk){
        .lab = lab,
        .work = work,
        .records = g_build_filename(root, WORKSPACE_MARKER, "skeletons", lab->name, NULL),
        .shelf = g_build_filename(root, WORKSPACE_MARKER, "kept", lab->name, NULL),
        .is_new = !has_work(lab, work),
    };
}

static void desk_close(struct desk *desk)
{
    if (desk->kept) {
        g_autofree char *shown = path_shown(desk->kept);
        say(stdout, INK_PLAIN, "  what you had is kept in %s/\n", shown);
    }
    g_free(desk->work);
    g_free(desk->records);
    g_free(desk->shelf);
    g_free(desk->kept);
}
typedef struct desk Desk;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Desk, desk_close)

static char *read_in(const char *folder, const char *file)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    return file_read_text(path, NULL);
}

static bool write_in(const char *folder, const char *file, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autofree char *present = file_read_text(path, NULL);
    return g_strcmp0(present, text) == 0 || file_write(path, text, error);
}

static bool make_dated_folder(struct desk *desk, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%Y-%m-%d-%H%M%S");
    if (g_mkdir_with_parents(desk->shelf, 0777) != 0)
        return unable(error, WRITE_FIX, "cannot keep a copy in %s: %s", desk->shelf,
                      g_strerror(errno));
    for (unsigned attempt = 1; !desk->kept; attempt++) {
        g_autofree char *folder = attempt == 1
                                      ? g_strdup_printf("%s/%s", desk->shelf, date)
                                      : g_strdup_printf("%s/%s-%u", desk->shelf, date, attempt);
        if (mkdir(folder, 0777) == 0)
            desk->kept = g_steal_pointer(&folder);
        else if (errno != EEXIST)
            return unable(error, WRITE_FIX, "cannot keep a copy in %s: %s", folder,
                          g_strerror(errno));
    }
    return true;
}

// Copies byte for byte: the file may be in any encoding.
static bool keep(struct desk *desk, const char *file, GError **error)
{
    g_autofree char *path = g_build_filename(desk->work, file, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return unable(error, "move it out of the way", "%s is not a plain file", path);
    if (!make_dated_folder(desk, error))
        return false;
    g_autofree char *copy = g_build_filename(desk->kept, file, NULL);
    g_autofree char *bytes = NULL;
    g_autoptr(GError) cause = NULL;
    size_t size;
    return (g_file_get_contents(path, &bytes, &size, &cause) &&
            g_file_set_contents_full(copy, bytes, (gssize)size, G_FILE_SET_CONTENTS_DURABLE, 0666,
                                     &cause)) ||
           unable(error, WRITE_FIX, "cannot keep a copy of %s: %s", path, cause->message);
}

static void tell(struct desk *desk, const char *file, enum ink ink, const char *news)
{
    if (desk->is_new)
        return;
    if (desk->changes++ == 0)
        say(stdout, INK_STRONG, "%s\n", desk->lab->name);
    say(stdout, ink, "  %s: %s\n", file, news);
}

// Writes `text`, keeping what was there unless that is `base`, which may be null.
static bool replace(struct desk *desk, const char *file, const char *text, const char *base,
                    GError **error)
{
    g_autofree char *present = read_in(desk->work, file);
    const bool expendable = present && (strcmp(present, text) == 0 || !g_strcmp0(present, base));
    return (expendable || keep(desk, file, error)) && write_in(desk->work, file, text, error);
}

// What the learner started from. A checkout or a hand-out has no record, but it has its skeletons.
static char *base_of(const struct desk *desk, const char *file)
{
    char *const recorded = read_in(desk->records, file);
    struct definition in_place = *desk->lab;
    in_place.folder = desk->work;
    return recorded ? recorded : solution_edition(&in_place, file, EDITION_SKELETON, NULL);
}

// `own` and `base` are null where they cannot be read.
static bool reconcile(struct desk *desk, const char *file, const char *own, const char *base,
                      const char *fresh, GError **error)
{
    g_autofree char *merged = own && base ? merge_texts(own, base, fresh) : NULL;
    g_autofree char *beside = g_strconcat(file, BESIDE, NULL);
    if (!replace(desk, merged ? file : beside, merged ? merged : fresh, merged ? NULL : base,
                 error))
        return false;
    g_autofree char *clash =
        g_strdup_printf("left alone; the new skeleton is %s, for you to merge", beside);
    tell(desk, file, merged ? INK_PLAIN : INK_CAUTION,
         merged ? "the skeleton's changes are merged with yours" : clash);
    return true;
}

// Of a file that holds no work of the learner's, or that is not theirs to change.
static bool refresh(struct desk *desk, const char *file, const char *fresh, const char *base,
                    GError **error)
{
    const bool existed = exists_in(desk->work, file);
    g_autofree char *present = read_in(desk->work, file);
    if (g_strcmp0(present, fresh) == 0)
        return true;
    if (!replace(desk, file, fresh, base, error))
        return false;
    tell(desk, file, INK_PLAIN, existed ? "updated" : "added");
    return true;
}

// The record is written last, so that an update that is cut short can be run again.
static bool update_own_file(struct desk *desk, const char *file, GError **error)
{
    g_autofree char *fresh = solution_edition(desk->lab, file, EDITION_SKELETON, error);
    if (!fresh)
        return false;
    g_autofree char *own = read_in(desk->work, file);
    g_autofree char *base = base_of(desk, file);
    const bool edited = exists_in(desk->work, file) &&
                        (!own || (g_strcmp0(own, base) != 0 && strcmp(own, fresh) != 0));
    const bool done =
        !edited ? refresh(desk, file, fresh, base, error)
                : g_strcmp0(base, fresh) == 0 || reconcile(desk, file, own, base, fresh, error);
    return done && write_in(desk->records, file, fresh, error);
}

// Headers are there to be read. A workspace that is an earlier kit has the whole definition, which
// is found before ours and so must not grow stale.
static bool update_given_files(struct desk *desk, GError **error)
{
    static const char *const definition[] = {"lab.ini", "judge.c", "app.c", "hints.md", NULL};
    const bool defined = exists_in(desk->work, "lab.ini");
    g_autoptr(GPtrArray) names = folder_names(desk->lab->folder);
    EACH (const char, name, names) {
        if (g_strv_contains((const char *const *)desk->lab->files, name) ||
            !(g_str_has_suffix(name, ".h") || (defined && g_strv_contains(definition, name))))
            continue;
        g_autofree char *path = g_build_filename(desk->lab->folder, name, NULL);
        g_autofree char *fresh = file_read_text(path, error);
        g_autofree char *base = read_in(desk->records, name);
        if (!fresh || !refresh(desk, name, fresh, base, error) ||
            !write_in(desk->records, name, fresh, error))
            return false;
    }
    return true;
}

bool workspace_update(const char *root, GError **error)
{
    g_autoptr(GPtrArray) folders = catalog_shipped();
    unsigned added = 0;
    unsigned changed = 0;
    EACH (const char, folder, folders) {
        g_autoptr(Definition) lab = definition_load(folder, error);
        if (!lab)
            return false;
        g_auto(Desk) desk = desk_open(lab, root, g_build_filename(root, "labs", lab->name, NULL));
        for (char **file = lab->files; *file; file++)
            if (!update_own_file(&desk, *file, error))
                return false;
        if (!update_given_files(&desk, error))
            return false;
        added += desk.is_new;
        changed += desk.changes > 0;
    }
    if (folders->len == 0)
        return unable(error, "restore the kit's labs/ folder", "there are no labs");
    say(stdout, INK_PLAIN, "%sLabs: %u added, %u updated, %u as they were.\n", changed ? "\n" : "",
        added, changed, folders->len - added - changed);
    return true;
}

bool workspace_reset(const struct definition *lab, GError **error)
{
    g_autofree char *root = workspace_path("%s", "");
    g_auto(Desk) desk = desk_open(lab, root, catalog_work_folder(lab->folder, NULL));
    desk.is_new = false;
    for (char **file = lab->files; *file; file++) {
        g_autofree char *fresh = solution_edition(lab, *file, EDITION_SKELETON, error);
        g_autofree char *present = read_in(desk.work, *file);
        if (!fresh || !replace(&desk, *file, fresh, NULL, error) ||
            !write_in(desk.records, *file, fresh, error))
            return false;
        tell(&desk, *file, INK_PLAIN,
             g_strcmp0(present, fresh) == 0 ? "was the skeleton already" : "is the skeleton again");
    }
    return true;
}
