// A learner's progress: the last result of each lab, in the workspace's .fenceline/results/. A
// result speaks only for the files that it was given for.
#ifndef FENCELINE_PROGRESS_H
#define FENCELINE_PROGRESS_H

#include "labs/definition.h"

bool progress_store(const struct result *result, GError **error);

// The stored result, if the learner's files are still what it graded; otherwise null.
struct result *progress_current(const struct definition *lab);

#endif
