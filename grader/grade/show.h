// `fenceline run`: the learner's program on one case, with its printing and its arrays shown.
#ifndef FENCELINE_SHOW_H
#define FENCELINE_SHOW_H

#include "grade/grade.h"

// `case_name` is null for the chapter's example. Prints as it goes, and gives the findings. Null,
// with an error, only for wrong usage.
struct result *show_case(const char *folder, const char *case_name, bool debugger,
                         const struct grade_options *options, GError **error);

#endif
