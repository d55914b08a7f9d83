// Compiles a lab's judge.c, once for each version of it, and loads it into the grader.
#ifndef FENCELINE_ORACLE_H
#define FENCELINE_ORACLE_H

#include "grade/problem.h"

bool oracle_load(const struct definition *lab, struct oracle *oracle, GError **error);

#endif
