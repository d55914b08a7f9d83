// Makes submissions to lab 01 for the tests of a class, in the scratch folder of driver.h.
#ifndef FENCELINE_CLASSROOM_H
#define FENCELINE_CLASSROOM_H

#include "tests/driver.h"

#define SECRET "a secret for the tests"

// Runs what follows with lab 01 less its timing, so that no mark depends on the machine's load.
#define TEACHER "FENCELINE_LABS=own \"$F\" "

// Empties the scratch folder, and writes course.ini: assignment "One" is lab 01, for 10 points,
// followed by `more`. Puts the answer in right/01-first-kernel/, and one that is wrong on awkward
// cases in half/01-first-kernel/.
void classroom_open(const char *more);

#endif
