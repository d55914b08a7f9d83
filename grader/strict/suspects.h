// Unordered commands that race only if they touch the same bytes. Which bytes a launch touches is
// known once it has run on the simulator (base/footprint.h), so the verdict waits until then.
#ifndef FENCELINE_SUSPECTS_H
#define FENCELINE_SUSPECTS_H

#include "strict/accesses.h"

enum certainty {
    RACE_CERTAIN,
    RACE_POSSIBLE, // a launch's bytes are not all known
    RACE_GUESSED,  // not even whether it writes is known
};

void report_race(const struct access *earlier, const struct access *later,
                 enum certainty certainty);

void suspects_add(const struct access *earlier, const struct access *later);

// Judges the pairs whose launches have run; at the end, all.
void suspects_judge(bool at_the_end);

#endif
