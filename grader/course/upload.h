// What one student handed in, and the search in it for each lab's files. Links are never followed.
#ifndef FENCELINE_UPLOAD_H
#define FENCELINE_UPLOAD_H

#include "labs/definition.h"

// Limits on one student's upload, however it is nested.
enum {
    MOST_UPLOAD_FILES = 20000,
    MOST_UPLOAD_MIB = 512,
    LARGEST_ARCHIVE_MIB = 64,
    DEEPEST_ARCHIVE = 3,
    MOST_SOURCE_MIB = 32
};

// A file or a folder that is part of an upload.
struct upload_part {
    char *path;
    char *name; // what the student called it; "" for a folder that only holds the upload
};

struct upload_part *upload_part_new(const char *path, const char *name);
void upload_part_free(struct upload_part *part);

struct source_file {
    char *path;       // within the upload; an archive counts as a folder
    GBytes *contents; // null if it is too large, or a link
};

// The files that may be sources, of struct source_file, and the names of all others in `others`.
// Null, with an error, if the upload is refused.
GPtrArray *upload_read(const GPtrArray *parts, GPtrArray *others, GError **error);

enum choice { CHOICE_MADE, CHOICE_NOTHING, CHOICE_UNCLEAR };

// Writes a lab's files, if it can tell which they are, into `folder`. A file that was not handed in,
// when another was, is the skeleton's. `alone` says that no other lab is expected in the upload.
// What a teacher should know goes into `remarks`.
enum choice upload_choose(const GPtrArray *sources, const struct definition *lab, bool alone,
                          const char *folder, GPtrArray *remarks);

#endif
