// Grades one lab:  the learner's files -> build -> inspect -> verify -> time -> a result record.
#ifndef FENCELINE_GRADE_H
#define FENCELINE_GRADE_H

#include "confine/confine.h"
#include "core/result.h"

// The seed of an untrusted grade, which must be on no command line.
#define SEED_VARIABLE "FENCELINE_SEED"
// More files and folders to keep from a submission, with colons between them.
#define HIDE_VARIABLE "FENCELINE_HIDE"

struct grade_options {
    const char *from;     // the folder that holds NN-name/, or null for the workspace
    const char *device;   // or null
    const char *pictures; // a folder for pictures of wrong outputs, or null for none
    const char *course;   // a course file, or null for the workspace's if it has one
    guint64 seed;
    bool trace;
    bool untrusted; // somebody else's work: confined or not graded, and the seed is a secret
    // For tests, which must not depend on a time: the timed case is run and checked once, and its
    // marks are given.
    bool untimed;
    bool first_error_only; // a missed budget ends the grade too, so the score means little
    // If set, it is told the first error as soon as that is certain, while the grade goes on.
    void (*on_first_error)(const struct finding *finding);
};

// `folder` is the lab's definition (catalog.h). Null, with an error, only for wrong usage: any
// other obstacle makes the result incomplete.
struct result *grade_lab(const char *folder, const struct grade_options *options, GError **error);

// The confinement that a grade of the lab in `folder`, which may be null, has at `level`.
struct confinement *grade_confinement(const char *folder, const char *from,
                                      enum confinement_level level, GError **error);

// The hashes of the learner's files as they are now, in the form of a result's `files`.
json_t *grade_file_hashes(const char *const *files, const char *work_folder);

#endif
