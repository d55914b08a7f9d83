// What must not outlive this process: its children and its scratch folder. Both go at exit, and on
// SIGINT, SIGTERM, SIGHUP, SIGQUIT and SIGPIPE.
#ifndef FENCELINE_CLEANUP_H
#define FENCELINE_CLEANUP_H

#include <sys/types.h>

#include "core/error.h"

// A child, and the process group that it leads, to be ended with this process.
void cleanup_adopt(pid_t child);

// Kills and reaps an adopted child and its group. Gives the child's wait status.
int cleanup_end(pid_t child);

// A new, empty, private folder, for g_free.
char *scratch_folder(GError **error);

// Whether a folder is one in which some command makes those.
bool scratch_is_root(const char *folder);

// Removes such a folder early. `folder` may be null.
void scratch_remove(const char *folder);

#endif
