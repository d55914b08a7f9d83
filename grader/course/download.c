// Finds who handed in what. Each entry of the folder, or of the archive, is one of:
//
//     NAME[_LATE]_USER_ATTACHMENT_FILE            Canvas
//     NAME[_LATE]_USER_link.html, or _text.html   Canvas, where no file was handed in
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
#define CANVAS_ENTRY                                                                               \
    "^(?<name>.*?)(?<late>_(?:LATE|late))?_(?<id>\\d+)_(?:\\d+_|(?=(?:link|text)\\.html$))(?<"     \
    "file>.+)$"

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

static bool is_plain_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

// Null unless the entry at `path` is named in the platform's way.
static GMatchInfo *match_entry(enum platform platform, const char *path)
{
    if (platform == PLATFORM_NONE || (platform == PLATFORM_CANVAS && is_plain_folder(path)))
        return NULL;
    g_autoptr(GRegex) pattern =
        g_regex_new(platform == PLATFORM_MOODLE ? MOODLE_ENTRY : CANVAS_ENTRY,
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(pattern, strrchr(path, '/') + 1, 0, &match) ? g_steal_pointer(&match)
                                                                     : NULL;
}

// A student's own "ada_2027_09_lab.zip" is named in Canvas's way too. In Canvas's download most
// entries are, and each number goes with one name.
static enum platform platform_of(const GPtrArray *paths)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    unsigned fitting = 0;
    unsigned others = 0;
    EACH (const char, path, paths) {
        g_autoptr(GMatchInfo) moodle = match_entry(PLATFORM_MOODLE, path);
        if (moodle)
            return PLATFORM_MOODLE;
        g_autoptr(GMatchInfo) canvas = match_entry(PLATFORM_CANVAS, path);
        if (!canvas) {
            others += is_plain_folder(path) || is_archive_name(path);
            continue;
        }
        g_autofree char *id = g_match_info_fetch_named(canvas, "id");
        g_autofree char *name = g_match_info_fetch_named(canvas, "name");
        if (!g_hash_table_contains(names, id))
            g_hash_table_insert(names, g_strdup(id), g_strdup(name));
        if (strcmp(g_hash_table_lookup(names, id), name) == 0)
            fitting++;
        else
            others++;
    }
    return fitting > others ? PLATFORM_CANVAS : PLATFORM_NONE;
}

static bool take_platform_entry(struct class *class, const char *path)
{
    g_autoptr(GMatchInfo) match = match_entry(class->platform, path);
    if (!match)
        return false;
    g_autofree char *id = g_match_info_fetch_named(match, "id");
    g_autofree char *name = g_match_info_fetch_named(match, "name");
    g_autofree char *file = g_match_info_fetch_named(match, "file");
    g_autofree char *late = g_match_info_fetch_named(match, "late");
    struct student *const student = class_student(class, id, name);
    student->flagged_late |= late && *late;
    g_ptr_array_add(student->parts, upload_part_new(path, file ? file : ""));
    return true;
}

// Signatures and the file monitor are off, as each runs a program that the repository names.
static gint64 last_commit(const char *clone, const GPtrArray *paths)
{
    const char *const words[] = {"git",
                                 "--no-pager",
                                 "--literal-pathspecs",
                                 "-c",
                                 "protocol.allow=never",
                                 "-c",
                                 "core.fsmonitor=false",
                                 "--git-dir=.git",
                                 "log",
                                 "-1",
                                 "--no-show-signature",
                                 "--no-patch",
                                 "--no-follow",
                                 "--format=%ct",
                                 "--"};
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        g_ptr_array_add(argv, (char *)words[i]);
    if (paths)
        g_ptr_array_extend(argv, (GPtrArray *)paths, NULL, NULL);
    g_ptr_array_add(argv, NULL);
    g_autoptr(Process) git = process_start(
        &(struct command){.argv = (const char *const *)argv->pdata, .folder = clone}, NULL);
    if (git)
        process_finish(git, (struct limits){.seconds = GIT_SECONDS});
    return git && process_succeeded(git) ? g_ascii_strtoll(git->output->str, NULL, 10) : 0;
}

gint64 download_commit_time(const char *clone, const GPtrArray *paths)
{
    const gint64 time = last_commit(clone, paths);
    return time ? time : last_commit(clone, NULL);
}

static void take_entry(struct class *class, const char *path, bool may_be_clone)
{
    const char *const entry = strrchr(path, '/') + 1;
    const bool folder = is_plain_folder(path);
    if (take_platform_entry(class, path))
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
    g_autofree char *repository = g_build_filename(path, ".git", NULL);
    if (may_be_clone && folder && !student->clone && g_file_test(repository, G_FILE_TEST_IS_DIR))
        student->clone = g_strdup(path);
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
    g_autoptr(GPtrArray) paths = LIST(g_free);
    EACH (const char, entry, entries) {
        g_autofree char *entry_path = g_build_filename(folder, entry, NULL);
        if (strcmp(entry_path, out) != 0 && strcmp(entry, "__MACOSX") != 0)
            g_ptr_array_add(paths, g_steal_pointer(&entry_path));
    }
    class->platform = platform_of(paths);
    EACH (const char, entry_path, paths)
        take_entry(class, entry_path, is_folder);
    if (class->students->len == 0)
        return refuse(error, "give each student a folder or an archive there",
                      "there are no submissions in %s", path);
    return class->platform == PLATFORM_NONE || class->course->assignments->len == 1 ||
           refuse(error, "say which, with --assignment NAME",
                  "a platform's download is for one assignment, and the course has several");
}
