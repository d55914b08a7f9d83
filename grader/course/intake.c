// Takes each student's files for each lab into the scratch folder, and names each grade by a hash of
// all that it depends on. So a grade is made again exactly when something has changed.
#include <string.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "course/class.h"

static void hash_text(GChecksum *hash, const char *text)
{
    g_checksum_update(hash, (const guchar *)text, (gssize)strlen(text) + 1);
}

// The files of a folder that match `pattern`, less those in `except`.
static void hash_files(GChecksum *hash, const char *folder, const char *pattern,
                       const char *const *except)
{
    g_autoptr(GPtrArray) names = folder_names(folder);
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const bool counts =
            g_regex_match_simple(pattern, name, 0, 0) && !g_strv_contains(except, name);
        g_autoptr(GMappedFile) file = counts ? g_mapped_file_new(path, FALSE, NULL) : NULL;
        if (!file)
            continue;
        hash_text(hash, name);
        g_checksum_update(hash, (const guchar *)g_mapped_file_get_contents(file),
                          (gssize)g_mapped_file_get_length(file));
    }
}

// Of the grader, the seed, the device, the lab and the course's changes to it.
static char *conditions_of(const struct class *class, const struct definition *lab)
{
    static const char *const none[] = {NULL};
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *build = kit_path("build");
    g_autofree char *libraries = kit_path("build/lib");
    g_autofree char *settings = g_strdup_printf("%" G_GUINT64_FORMAT " %s", class->seed,
                                                class->device ? class->device : "");
    hash_text(hash, settings);
    hash_files(hash, build, "^fenceline$", none);
    hash_files(hash, libraries, "fenceline|common|hooks", none);
    hash_files(hash, lab->folder, "\\.(ini|c|h)$", (const char *const *)lab->files);
    const struct ini_section *const changes = course_lab_section(class->course->ini, lab->folder);
    for (guint i = 0; changes && i < changes->entries->len; i++) {
        const struct ini_entry *const entry = changes->entries->pdata[i];
        hash_text(hash, entry->key);
        hash_text(hash, entry->value);
    }
    return g_strdup(g_checksum_get_string(hash));
}

static char *key_of(const struct definition *lab, const char *conditions, const char *work)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    hash_text(hash, conditions);
    hash_files(hash, work, "", (const char *[]){NULL});
    return g_strdup_printf("%s-%.32s", lab->name, g_checksum_get_string(hash));
}

static void choose(struct student *student, struct piece *piece, const struct upload *upload,
                   const char *conditions)
{
    g_autofree char *work = g_build_filename(piece->folder, piece->lab->name, NULL);
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    g_autoptr(GPtrArray) remarks = LIST(g_free);
    piece->choice = upload_choose(upload, piece->lab, work, taken, remarks);
    EACH (const char, remark, remarks)
        student_remark(student, "%s: %s", piece->lab->name, remark);
    if (piece->choice != CHOICE_MADE)
        return;
    piece->key = key_of(piece->lab, conditions, work);
    if (student->clone)
        piece->committed = download_commit_time(student->clone, taken);
}

// Work in a form that we cannot read, such as a PDF, is for a person to look at: it is not a 0.
static struct upload *read_upload(struct student *student, const GPtrArray *labs)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Upload) upload = upload_read(student->parts, labs, &error);
    if (!upload)
        g_ptr_array_add(student->remarks, error_cause(error));
    else if (upload->sources->len > 0)
        return g_steal_pointer(&upload);
    else if (upload->others->len > 0)
        student_remark(student, "handed in no .c or .cl file, only such as %s",
                       (const char *)upload->others->pdata[0]);
    else
        student_remark(student, "handed in nothing");
    return NULL;
}

void intake(struct class *class)
{
    const GPtrArray *const labs = class->course->labs;
    g_autoptr(GPtrArray) conditions = LIST(g_free);
    EACH (const struct definition, lab, labs)
        g_ptr_array_add(conditions, conditions_of(class, lab));
    EACH (struct student, student, class->students) {
        g_autoptr(Upload) upload = read_upload(student, labs);
        g_autofree char *slug = student_slug(student);
        for (guint i = 0; i < labs->len; i++) {
            struct piece *const piece = g_new(struct piece, 1);
            *piece = (struct piece){.lab = labs->pdata[i],
                                    .choice = CHOICE_UNCLEAR,
                                    .folder = g_build_filename(class->scratch, "work", slug, NULL)};
            g_ptr_array_add(student->pieces, piece);
            if (upload)
                choose(student, piece, upload, conditions->pdata[i]);
            if (piece->choice == CHOICE_NOTHING)
                student_remark(student, "%s: the upload holds none of its files, so it scores 0",
                               piece->lab->name);
        }
    }
}
