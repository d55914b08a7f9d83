// Puts skeletons into a learner's folders, and never loses their work: whatever is written over is
// first copied to .fenceline/kept/NN-name/DATE/, unless it is a skeleton that they left untouched.
// .fenceline/skeletons/ records what they were last given, as the base of a later merge.
// What is done is told on standard output.
#ifndef FENCELINE_WORKSPACE_H
#define FENCELINE_WORKSPACE_H

#include "labs/definition.h"

// Makes the folder `root` a workspace for the running kit's labs, or brings it up to date.
bool workspace_update(const char *root, GError **error);

// Puts the skeleton back in the present workspace.
bool workspace_reset(const struct definition *lab, GError **error);

#endif
