// What a learner reads in the terminal: hints, findings' pages and solutions. All of it goes to
// standard output.
#ifndef FENCELINE_PAGES_H
#define FENCELINE_PAGES_H

#include "labs/definition.h"

// Prints one hint more than the learner has seen, after the earlier ones. The first `*shown` are
// on the screen already and are left out; `*shown` is updated. Sets `more` if any are left.
bool print_hints(const struct definition *lab, unsigned *shown, bool *more, GError **error);

// A finding's rule, then its wrong and its right example.
bool print_explanation(const char *code, GError **error);

// Every code, with its rule in a line.
void print_codes(void);

// The walk-through, then what would turn the learner's files into the solution.
bool print_solution(const struct definition *lab, GError **error);

// The walk-through of the tuned solution.
bool print_summit(const struct definition *lab, GError **error);

#endif
