// Finds who handed in what. Each entry of the folder, or of the archive, is one of:
//
//     NAME[_LATE]_USER_ATTACHMENT_FILE            Canvas
//     FULL NAME_N_assignsubmission_file[_FILE]    Moodle: a folder, or flat
//     NAME, NAME.zip                              a student's folder, clone or archive
#include <string.h>
#include <unistd.h>

#include "core/files.h"
#include "core/list.h"
#include "course/archive.h"
#include "course/class.h"
#include "run/process.h"

#define MOODLE_ENTRY "^(?<name>.+)_(?<id>\\d+)_assignsubmission_[a-z]+_?(?<file>.*)$"
#define CANVAS_ENTRY "^(?<name>.+?)(?<late>_(?:LATE|late))?_(?<id>\\d+)_\\d+_(?<file>.+)$"

enum { MOST_DOWNLOAD_FILES = 200000, MOST_DOWNLOAD_GIB = 16, GIT_SECONDS = 10 };

static size_t everything(const char *path)
{
    (void)path;
    return (size_t)LARGEST_ARCHIVE_MIB << 20;
}

// What is too large becomes a file of zeros just past the limit, and is refused for that student.
static bool unpack_file(void *folder, const char *path, GBytes *contents, GError **error)
{
    g_autofree char *target = g_build_filename(folder, path, NULL);
    if (contents)
        return file_write_bytes(target, contents, error);
    return file_write(target, "", error) &&
           (truncate(target, (off_t)everything(path) + 1) == 0 ||
            unable(error, "free some space", "cannot unpack %s", path));
}

// A zipped folder has that folder as its only entry.
static char *unwrap(const char *folder)
{
    g_autoptr(GPtrArray) names = folder_names(folder);
    guint litter;
    if (g_ptr_array_find_with_equal_func(names, "__MACOSX", g_str_equal, &litter))
        g_ptr_array_remove_index(names, litter);
    g_autofree char *only =
        names->len == 1 ? g_build_filename(folder, names->pdata[0], NULL) : NULL;
    const bool wrapper = only && g_file_test(only, G_FILE_TEST_IS_DIR) &&
                         !g_regex_match_simple(MOODLE_ENTRY, names->pdata[0], 0, 0);
    return g_strdup(wrapper ? only : folder);
}

static char *unpack(const struct class *class, const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    g_autoptr(GBytes) archive = file ? g_mapped_file_get_bytes(file) : NULL;
    g_autofree char *folder = g_build_filename(class->scratch, "download", NULL);
    struct quota left = {MOST_DOWNLOAD_FILES, (guint64)MOST_DOWNLOAD_GIB << 30};
    return archive &&
                   archive_visit(archive, path, &left,
                                 &(struct archive_visitor){everything, unpack_file, folder}, error)
               ? unwrap(folder)
               : NULL;
}

static bool take_platform_entry(struct class *class, enum platform platform, const char *path,
                                const char *entry)
{
    g_autoptr(GRegex) pattern =
        g_regex_new(platform == PLATFORM_MOODLE ? MOODLE_ENTRY : CANVAS_ENTRY,
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, entry, 0, &match))
        return false;
    g_autofree char *id = g_match_info_fetch_named(match, "id");
    g_autofree char *name = g_match_info_fetch_named(match, "name");
    g_autofree char *file = g_match_info_fetch_named(match, "file");
    g_autofree char *late = g_match_info_fetch_named(match, "late");
    struct student *const student = class_student(class, id, name);
    student->flagged_late |= late && *late;
    g_ptr_array_add(student->parts, upload_part_new(path, file ? file : ""));
    class->platform = platform;
    return true;
}

// The time of a clone's last commit. Signatures are off, as checking one runs a program that the
// repository names.
static gint64 commit_time(const char *clone)
{
    g_autofree char *repository = g_build_filename(clone, ".git", NULL);
    if (!g_file_test(repository, G_FILE_TEST_IS_DIR))
        return 0;
    const char *const argv[] = {
        "git",          "--no-pager", "-c", "protocol.allow=never", "--git-dir",
        repository,     "log",        "-1", "--no-show-signature",  "--no-patch",
        "--format=%ct", NULL};
    g_autoptr(Process) git = process_start(&(struct command){.argv = argv}, NULL);
    if (git)
        process_finish(git, (struct limits){.seconds = GIT_SECONDS});
    return git && process_succeeded(git) ? g_ascii_strtoll(git->output->str, NULL, 10) : 0;
}

static void take_entry(struct class *class, const char *path, const char *entry, bool may_be_clone)
{
    const bool folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    if (strcmp(entry, "__MACOSX") == 0 ||
        take_platform_entry(class, PLATFORM_MOODLE, path, entry) ||
        (!folder && take_platform_entry(class, PLATFORM_CANVAS, path, entry)))
        return;
    if (!folder && !is_archive_name(entry)) {
        g_ptr_array_add(
            class->remarks,
            g_strdup_printf(
                "%s is neither a folder nor an archive, and names no student; it was not graded",
                entry));
        return;
    }
    g_autofree char *name = g_strdup(entry);
    char *const tar = g_strrstr(name, ".tar");
    if (!folder)
        *(tar ? tar : strrchr(name, '.')) = '\0';
    struct student *const student = class_student(class, name, name);
    g_ptr_array_add(student->parts, upload_part_new(path, folder ? "" : entry));
    if (may_be_clone)
        student->submitted = commit_time(path);
}

bool download_read(struct class *class, const char *path, GError **error)
{
    const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (!is_folder && (!is_archive_name(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR)))
        return refuse(error, "name a folder of submissions, or a platform's download",
                      "%s is neither a folder nor an archive", path);
    g_autofree char *folder =
        is_folder ? g_canonicalize_filename(path, NULL) : unpack(class, path, error);
    if (!folder)
        return false;
    g_autofree char *out = g_canonicalize_filename(class->out, NULL);
    g_autoptr(GPtrArray) entries = folder_names(folder);
    EACH (const char, entry, entries) {
        g_autofree char *entry_path = g_build_filename(folder, entry, NULL);
        if (strcmp(entry_path, out) != 0)
            take_entry(class, entry_path, entry, is_folder);
    }
    if (class->students->len == 0)
        return refuse(error, "give each student a folder or an archive there",
                      "there are no submissions in %s", path);
    return class->platform == PLATFORM_NONE || class->course->assignments->len == 1 ||
           refuse(error, "say which, with --assignment NAME",
                  "a platform's download is for one assignment, and the course has several");
}
