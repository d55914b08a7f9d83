// A hand-out is a kit for students: the grader's sources, some labs with their skeletons and
// chapters, and no solutions. It has no labs/NN-name/host.c either: `make` puts those in place with
// `fenceline init`, so a later hand-out can be unpacked over an earlier one without harm.
#ifndef FENCELINE_HANDOUT_H
#define FENCELINE_HANDOUT_H

#include "course/course.h"

struct handout {
    const GPtrArray *labs;   // of struct definition
    const char *course_text; // for its course.ini, or null
    bool with_book;          // a platform's grader needs only the pages of findings
};

bool handout_write(const struct handout *handout, const char *folder, GError **error);

// Copies a file, or a folder with all below it, less the paths that `left_out` matches. It sees them
// from the top of the copy, with a slash in front, and may be null.
bool tree_copy(const char *from, const char *to, const char *left_out, GError **error);

#endif
