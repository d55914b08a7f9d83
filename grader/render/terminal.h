// Printing for people. Whatever is printed through here stays text: it cannot move the cursor.
#ifndef FENCELINE_TERMINAL_H
#define FENCELINE_TERMINAL_H

#include <stdio.h>

#include "core/error.h"

enum ink { INK_PLAIN, INK_STRONG, INK_BAD, INK_GOOD, INK_CAUTION, INK_MARGIN };

// In colour if `out` is a terminal that has it and NO_COLOR is not set.
void say(FILE *out, enum ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

enum ink status_ink(enum status status);

#endif
