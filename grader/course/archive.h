// Reads and writes archives with libarchive. Reading never puts an entry on the disk by its name.
#ifndef FENCELINE_COURSE_ARCHIVE_H
#define FENCELINE_COURSE_ARCHIVE_H

#include "core/error.h"

// A pattern for what platforms and browsers put before a name's last dot, to tell copies apart.
#define COPY_NUMBER "(-\\d+| ?\\(\\d+\\))*"

// What is left of the limits on an upload. Archives within archives share one.
struct quota {
    size_t entries;
    guint64 bytes; // unpacked
};

struct archive_visitor {
    // The most bytes wanted of a file, or 0 to pass it over.
    size_t (*wanted)(const char *path);
    // `contents` is null if the file was larger than that.
    bool (*take)(void *context, const char *path, GBytes *contents, GError **error);
    void *context;
};

bool is_archive_name(const char *path);

// Visits the plain files. False if the archive is damaged or past a limit, or holds a path or a link
// that leaves it. `name` is for messages.
bool archive_visit(GBytes *archive, const char *name, struct quota *left,
                   const struct archive_visitor *visitor, GError **error);

// Packs what is in `folder`, under `prefix` ("" for none). The format follows `path`'s ending.
bool archive_pack(const char *folder, const char *prefix, const char *path, GError **error);

#endif
