// Mutation: each barrier, flag, atomic, bound, unmap, wait and event of a solution is spoilt in turn,
// and the grader must notice. A mutant that passes must be right, and the lab's survivors.txt must
// say why, in paragraphs of this form:
//
//     kernel.cl: shift a bound: if (best < value) [1]
//         With equal values the assignment changes nothing.
//
// The number says which such change on such a line it is.
#ifndef FENCELINE_MUTANTS_H
#define FENCELINE_MUTANTS_H

#include "labs/definition.h"

struct mutant {
    char *name; // as survivors.txt has it
    char *text; // of the whole file
};

// Of struct mutant.
GPtrArray *mutants_of(const char *file, const char *text);

// Prints each survivor that is not explained, and each explained one that fails. Adds the
// mutants that went as they should to counts[true], and the others to counts[false].
void mutate_lab(const struct definition *lab, guint64 seed, unsigned counts[2]);

#endif
