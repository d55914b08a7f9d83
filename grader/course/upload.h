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
    const char *lab;  // the name of the lab that the path says it is for, or null
};

struct upload {
    GPtrArray *sources;    // of struct source_file
    GPtrArray *others;     // the paths of all other files
    const GPtrArray *labs; // of struct definition: those that it is expected to hold
    GPtrArray *catalog;    // the folders of all labs
};

// Null, with an error, if the upload is refused.
struct upload *upload_read(const GPtrArray *parts, const GPtrArray *labs, GError **error);
void upload_free(struct upload *upload);
typedef struct upload Upload;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Upload, upload_free)

// The name of the one lab that a path says a file is for, or null. "06-map-unmap" names any lab;
// "map_unmap", "Lab 6" and a folder "06" name one that is expected.
const char *upload_lab_of(const struct upload *upload, const char *path);

enum choice { CHOICE_MADE, CHOICE_NOTHING, CHOICE_UNCLEAR };

// Writes a lab's files, if it can tell which they are, into `folder`, and adds their paths within
// the upload to `taken`. A file that was not handed in, when another was, is the skeleton's. What a
// teacher should know goes into `remarks`.
enum choice upload_choose(const struct upload *upload, const struct definition *lab,
                          const char *folder, GPtrArray *taken, GPtrArray *remarks);

#endif
