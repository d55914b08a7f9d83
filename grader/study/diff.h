// Compares and merges texts, with diff and diff3. Results are for g_free.
#ifndef FENCELINE_DIFF_H
#define FENCELINE_DIFF_H

#include "core/error.h"

// The hunks of a unified diff; "" if the texts are the same.
char *diff_texts(const char *before, const char *after, GError **error);

// `own` with the changes that lead from `base` to `fresh`. Null if they clash, or if diff3 fails.
char *merge_texts(const char *own, const char *base, const char *fresh);

#endif
