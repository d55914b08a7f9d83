// A learner's progress, in the workspace's .fenceline/: the last result of each lab in results/,
// and notes on it in notes/. A result speaks only for the files that it was given for.
// Later releases must read these files: add fields, and never change the meaning of one. Each lab
// has its own, and one that is damaged reads as if it were not there.
#ifndef FENCELINE_PROGRESS_H
#define FENCELINE_PROGRESS_H

#include "labs/definition.h"

// Stores a result that is complete. A grade is worth more than its record, so failing to store it
// only adds a notice to it.
void progress_remember(struct result *result);

// Whether the learner's files are still those with these hashes, a result's `files`.
bool progress_covers(const struct definition *lab, const json_t *hashes);

// The stored result, if the learner's files are still what it graded; otherwise null.
struct result *progress_current(const struct definition *lab);

// Whether there is a stored result, for whatever files.
bool progress_exists(const struct definition *lab);

// A note is a count, 0 at first.
#define NOTE_HINTS "hints"     // how many have been seen
#define NOTE_SKIPPED "skipped" // 1 if the lab has been left for later
unsigned progress_note(const struct definition *lab, const char *name);
bool progress_set_note(const struct definition *lab, const char *name, unsigned count,
                       GError **error);

#endif
