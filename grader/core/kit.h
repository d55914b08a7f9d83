// Where things are. The kit is the folder that holds build/, labs/, common/ and book/: a checkout,
// a hand-out, or the same layout installed. Paths are for g_free.
#ifndef FENCELINE_KIT_H
#define FENCELINE_KIT_H

#include "core/error.h"

#define WORKSPACE_MARKER ".fenceline" // a folder that holds the learner's progress

// A path below the kit, from a printf format.
char *kit_path(const char *format, ...) G_GNUC_PRINTF(1, 2);

// A path below the workspace, whose labs/ holds the learner's files. That is the nearest folder,
// from the current one up, with a WORKSPACE_MARKER and a labs/; or else the kit. Nothing is ever
// written into an installed kit: a folder in the cache stands in for it.
char *workspace_path(const char *format, ...) G_GNUC_PRINTF(1, 2);

// False, with an error that says to run `init`, if there is only that stand-in.
bool workspace_require(GError **error);

// Whether `make install` put the kit where it is.
bool kit_is_installed(void);

// A folder in the cache ($FENCELINE_CACHE, or the user's), made if need be. It may be deleted
// at any time between commands.
char *cache_folder(const char *name, GError **error);

// How the user should type this program: "fenceline", or "build/fenceline". Not a copy.
const char *kit_command(void);

#endif
