// Keeps the last program that was compiled for each lab and flavour, so that a save that changes
// only the kernel compiles no C. Only the grader can reach the shelf, and it is only for work that
// the user trusts. A failure here costs nothing but time, so none is reported.
#ifndef FENCELINE_SHELF_H
#define FENCELINE_SHELF_H

#include "run/compile.h"

#define SHELF_FOLDER "hosts" // in the cache

// A hash of all that goes into compiling the C files of `folder`, for g_free. Null if the files may
// draw on something that it does not cover.
char *shelf_key(enum flavour flavour, const char *folder);

// Writes `program`, if the one that is kept under `name` has this key.
bool shelf_take(const char *name, const char *key, const char *program);

void shelf_put(const char *name, const char *key, const char *program);

#endif
