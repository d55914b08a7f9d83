// A solution's file holds its own skeleton. In
//
//     //> // TODO: Launch enough work-items (2 lines).
//     //> const size_t global = local;
//     const size_t global = groups * local;
//     //<
//
// the lines marked //> are the skeleton's, and the rest, up to //<, are the answer.
#ifndef FENCELINE_SKELETON_H
#define FENCELINE_SKELETON_H

#include "labs/definition.h"

// A summit is a tuned answer, which a few labs have in a folder of its own.
enum edition { EDITION_SKELETON, EDITION_ANSWER, EDITION_SUMMIT };

// One edition of a file of the lab's solution, with no markers, for g_free. A kit that has no
// solution, such as a hand-out, gives the skeleton from its skeletons/NN-name/.
char *solution_edition(const struct definition *lab, const char *file, enum edition edition,
                       GError **error);

// Writes that edition of each of the learner's files into `parent`/NN-name/.
bool solution_write(const struct definition *lab, enum edition edition, const char *parent,
                    GError **error);

#endif
