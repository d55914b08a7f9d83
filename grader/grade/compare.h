// Compares a problem's outputs with what was expected, and describes the pattern of a difference.
#ifndef FENCELINE_COMPARE_H
#define FENCELINE_COMPARE_H

#include "grade/problem.h"

enum element_state { ELEMENT_RIGHT, ELEMENT_WRONG, ELEMENT_UNWRITTEN };

enum element_state element_state(const struct problem_array *array, size_t index);

// The first output that is not right, or null.
const struct problem_array *first_wrong_array(const struct judge *judge);

// A `wrong-output` finding, with no marks, for an array that is not right. Its facts are "array",
// "elements", "wrong", "unwritten" and "first".
struct finding *describe_difference(const struct problem_array *array);

#endif
