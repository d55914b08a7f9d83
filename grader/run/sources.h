// The source files of the program under test, and the way from a stack, or from a line of an
// OpenCL program, back to one of their lines.
#ifndef FENCELINE_SOURCES_H
#define FENCELINE_SOURCES_H

#include "core/finding.h"

// What debugging information calls the scratch folder of a build, so that a program can outlive it.
#define BUILD_FOLDER "/fenceline-build"

struct source {
    char *path;  // where the compiler reads it
    char *shown; // what the user calls it
    char *text;
};

struct sources {
    GPtrArray *files;     // of struct source
    GHashTable *programs; // id -> the text of an OpenCL program
    GPtrArray *folders;   // where an OpenCL program's file may be, if it is none of `files`
    bool open;            // whether a stack may lead to any file, not only to `files`
};

struct sources *sources_new(void);
void sources_free(struct sources *sources);

const struct source *sources_add(struct sources *sources, const char *path, const char *shown,
                                 const char *text);

// The file that a compiler calls `path`, or null.
const struct source *sources_find(const struct sources *sources, const char *path);

struct mark *source_mark(const struct source *source, unsigned line, const char *label);

// A MARK of base/protocol.h as a line of the user's; null if it leads to none.
struct mark *sources_locate(struct sources *sources, const json_t *mark);

// The first line that holds `word`, or null.
struct mark *source_search(const struct source *source, const char *word, const char *label);

// Puts each file's text into a JSON object, under the name that is shown.
void sources_record(const struct sources *sources, json_t *object);

#endif
