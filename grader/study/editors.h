// Tells editors how the labs' files are compiled, so that clangd finds lab.h and knows OpenCL C.
#ifndef FENCELINE_EDITORS_H
#define FENCELINE_EDITORS_H

#include "core/error.h"

// Brings compile_commands.json up to date in `root`, an absolute path to a workspace. Entries for
// other files than the labs' stay.
bool editors_write(const char *root, GError **error);

#endif
