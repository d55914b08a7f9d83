// Archives; see archive.h.
#include "course/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>
#include <sys/stat.h>

#include "core/files.h"
#include "core/list.h"

#define RESEND_FIX "ask for it again, as a plain zip of the lab's files"

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveEntry, archive_entry_free)

bool is_archive_name(const char *path)
{
    return g_regex_match_simple("\\.(zip|tar|tgz|7z|rar|tar" COPY_NUMBER "\\.(gz|bz2|xz|zst))$",
                                path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// Whether `path`, taken from `folder` inside an archive, ends outside it.
static bool leaves(const char *folder, const char *path)
{
    g_autofree char *whole = g_strdup_printf("%s/%s", folder, path);
    g_auto(GStrv) steps = g_strsplit(whole, "/", -1);
    int depth = 0;
    for (char **step = steps; *step && depth >= 0; step++)
        depth += strcmp(*step, "..") == 0 ? -1 : **step && strcmp(*step, ".") != 0;
    return depth < 0 || path[0] == '/';
}

static bool check_entry(struct archive_entry *entry, const char *path, const char *name,
                        struct quota *left, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    const char *const link = archive_entry_symlink(entry);
    const char *const twin = archive_entry_hardlink(entry);
    if (leaves("", path) || (link && leaves(folder, link)) || (twin && leaves("", twin)))
        return refuse(error, RESEND_FIX, "%s holds a path or a link that leads out of it: %s", name,
                      path);
    const guint64 size = (guint64)MAX(archive_entry_size(entry), 0);
    if (left->entries == 0 || size > left->bytes)
        return refuse(error, RESEND_FIX, "%s is past the limit on %s", name,
                      left->entries ? "unpacked size" : "the number of files");
    left->entries--;
    left->bytes -= size;
    return true;
}

static bool damaged(struct archive *reader, const char *name, GError **error)
{
    const char *const cause = archive_error_string(reader);
    return refuse(error, RESEND_FIX, "%s cannot be unpacked: %s", name,
                  cause ? cause : "it is damaged");
}

static bool visit_file(struct archive *reader, const char *path, size_t size, const char *name,
                       const struct archive_visitor *visitor, GError **error)
{
    const size_t most = visitor->wanted(path);
    if (most == 0 || size > most)
        return most == 0 || visitor->take(visitor->context, path, NULL, error);
    // One byte more than is promised shows whether the promise is kept.
    g_autofree char *bytes = g_malloc(size + 1);
    if (archive_read_data(reader, bytes, size + 1) != (la_ssize_t)size)
        return damaged(reader, name, error);
    g_autoptr(GBytes) contents = g_bytes_new_take(g_steal_pointer(&bytes), size);
    return visitor->take(visitor->context, path, contents, error);
}

bool archive_visit(GBytes *archive, const char *name, struct quota *left,
                   const struct archive_visitor *visitor, GError **error)
{
    g_autoptr(Archive) reader = archive_read_new();
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_zstd(reader);
    archive_read_support_format_zip(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_format_7zip(reader);
    archive_read_support_format_rar(reader);
    archive_read_support_format_rar5(reader);
    if (archive_read_open_memory(reader, g_bytes_get_data(archive, NULL),
                                 g_bytes_get_size(archive)) != ARCHIVE_OK)
        return damaged(reader, name, error);
    struct archive_entry *entry;
    int status;
    while ((status = archive_read_next_header(reader, &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
        const char *const stored = archive_entry_pathname(entry);
        g_autofree char *path =
            g_strdelimit(g_utf8_make_valid(stored ? stored : "?", -1), "\\", '/');
        if (!check_entry(entry, path, name, left, error) ||
            (archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry) &&
             !visit_file(reader, path, (size_t)archive_entry_size(entry), name, visitor, error)))
            return false;
    }
    return status == ARCHIVE_EOF || damaged(reader, name, error);
}

// Entries have no owner.
static bool pack_path(struct archive *writer, const char *path, const char *name, GError **error)
{
    struct stat about = {0};
    stat(path, &about);
    const bool folder = S_ISDIR(about.st_mode);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!folder && !g_file_get_contents(path, &bytes, &size, error))
        return false;
    g_autoptr(ArchiveEntry) entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, (folder ? AE_IFDIR : AE_IFREG) |
                                      (about.st_mode & S_IXUSR ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_mtime(entry, about.st_mtime, 0);
    if (*name && (archive_write_header(writer, entry) != ARCHIVE_OK ||
                  (size && archive_write_data(writer, bytes, size) < 0)))
        return false;
    g_autoptr(GPtrArray) names = folder_entries(path);
    EACH (const char, below, names) {
        g_autofree char *inner_path = g_build_filename(path, below, NULL);
        g_autofree char *inner_name = g_build_filename(name, below, NULL);
        if (!pack_path(writer, inner_path, inner_name, error))
            return false;
    }
    return true;
}

bool archive_pack(const char *folder, const char *prefix, const char *path, GError **error)
{
    g_autoptr(Archive) writer = archive_write_new();
    g_autoptr(GError) cause = NULL;
    if (archive_write_set_format_filter_by_ext(writer, path) != ARCHIVE_OK)
        return refuse(error, "end its name with .zip or .tar.gz",
                      "%s is not the name of an archive", path);
    if (archive_write_open_filename(writer, path) == ARCHIVE_OK &&
        pack_path(writer, folder, prefix, &cause) && archive_write_close(writer) == ARCHIVE_OK)
        return true;
    return unable(error, "free some space, or get permission to write there", "cannot write %s: %s",
                  path, cause ? cause->message : g_strerror(archive_errno(writer)));
}
