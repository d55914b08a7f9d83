// Gathers the source files of an upload, through folders and archives; see upload.h.
#include "course/upload.h"

#include <string.h>
#include <sys/stat.h>

#include "core/files.h"
#include "core/list.h"
#include "course/archive.h"
#include "labs/catalog.h"

#define LIMIT_FIX "ask for it again, with only the lab's files"

struct walk {
    struct upload *upload;
    struct quota *left;
    size_t *source_bytes;
    const char *prefix; // of the archive that is being read
    int depth;          // in archives
};

struct upload_part *upload_part_new(const char *path, const char *name)
{
    struct upload_part *const part = g_new(struct upload_part, 1);
    *part = (struct upload_part){g_strdup(path), g_strdup(name)};
    return part;
}

void upload_part_free(struct upload_part *part)
{
    g_free(part->path);
    g_free(part->name);
    g_free(part);
}

static void source_file_free(struct source_file *file)
{
    g_free(file->path);
    g_bytes_unref(file->contents);
    g_free(file);
}

// What tools leave behind: .git, .DS_Store, __MACOSX.
static bool is_litter(const char *path)
{
    return g_regex_match_simple("(^|/)(\\.[^./]|__MACOSX(/|$))", path, G_REGEX_RAW, 0);
}

static size_t wanted(const char *path)
{
    if (is_litter(path))
        return 0;
    if (is_archive_name(path))
        return (size_t)LARGEST_ARCHIVE_MIB << 20;
    // Of any other file only the name is wanted.
    return g_regex_match_simple("\\.(c|cl|h)(" COPY_NUMBER "\\.txt)?$", path,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0)
               ? LARGEST_TEXT_FILE
               : 1;
}

static bool take(void *context, const char *inner_path, GBytes *contents, GError **error)
{
    const struct walk *const walk = context;
    g_autofree char *path = g_build_filename(walk->prefix, inner_path, NULL);
    if (is_archive_name(path)) {
        struct walk inner = *walk;
        inner.prefix = path;
        if (!contents)
            return refuse(error, LIMIT_FIX, "%s is a link, or larger than the limit of %d MiB",
                          path, LARGEST_ARCHIVE_MIB);
        if (++inner.depth > DEEPEST_ARCHIVE)
            return refuse(error, LIMIT_FIX, "%s is inside more than %d archives", path,
                          DEEPEST_ARCHIVE);
        return archive_visit(contents, path, walk->left,
                             &(struct archive_visitor){wanted, take, &inner}, error);
    }
    if (wanted(inner_path) < LARGEST_TEXT_FILE) {
        g_ptr_array_add(walk->upload->others, g_steal_pointer(&path));
        return true;
    }
    struct source_file *const file = g_new(struct source_file, 1);
    const char *const lab = upload_lab_of(walk->upload, path);
    *file =
        (struct source_file){g_steal_pointer(&path), contents ? g_bytes_ref(contents) : NULL, lab};
    g_ptr_array_add(walk->upload->sources, file);
    *walk->source_bytes += contents ? g_bytes_get_size(contents) : 0;
    return *walk->source_bytes <= (size_t)MOST_SOURCE_MIB << 20 ||
           refuse(error, LIMIT_FIX, "the upload holds more than %d MiB of sources",
                  MOST_SOURCE_MIB);
}

static bool walk_path(struct walk *walk, const char *path, const char *name, GError **error)
{
    struct stat about;
    if (is_litter(name) || lstat(path, &about) != 0)
        return true;
    if (walk->left->entries-- == 0)
        return refuse(error, LIMIT_FIX, "the upload holds more than %d files", MOST_UPLOAD_FILES);
    if (!S_ISDIR(about.st_mode)) {
        const bool readable = S_ISREG(about.st_mode) && (size_t)about.st_size <= wanted(name);
        char *bytes = NULL;
        size_t size = 0;
        if (readable && !g_file_get_contents(path, &bytes, &size, error))
            return false;
        g_autoptr(GBytes) contents = readable ? g_bytes_new_take(bytes, size) : NULL;
        return take(walk, name, contents, error);
    }
    g_autoptr(GPtrArray) names = folder_names(path);
    EACH (const char, below, names) {
        g_autofree char *inner_path = g_build_filename(path, below, NULL);
        g_autofree char *inner_name = g_build_filename(name, below, NULL);
        if (!walk_path(walk, inner_path, inner_name, error))
            return false;
    }
    return true;
}

struct upload *upload_read(const GPtrArray *parts, const GPtrArray *labs, GError **error)
{
    g_autoptr(Upload) upload = g_new(struct upload, 1);
    *upload = (struct upload){LIST(source_file_free), LIST(g_free), labs, catalog_all()};
    struct walk walk = {upload, &(struct quota){MOST_UPLOAD_FILES, (guint64)MOST_UPLOAD_MIB << 20},
                        &(size_t){0}, "", 0};
    EACH (const struct upload_part, part, parts)
        if (!walk_path(&walk, part->path, part->name, error))
            return NULL;
    return g_steal_pointer(&upload);
}

void upload_free(struct upload *upload)
{
    g_ptr_array_unref(upload->sources);
    g_ptr_array_unref(upload->others);
    g_ptr_array_unref(upload->catalog);
    g_free(upload);
}
