// For tests that drive build/fenceline as a user would. They run from the top folder.
#ifndef FENCELINE_DRIVER_H
#define FENCELINE_DRIVER_H

#include "base/suite.h"
#include "core/fields.h"
#include "core/files.h"

struct outcome {
    int status;
    char *out, *err;
    json_t *json; // `out`, if it is one JSON document
};

// Runs a shell command made from a printf format. $F is the fenceline command, $KIT the top folder
// and $T a scratch folder, which is also the current one. The outcome is good until the next call.
const struct outcome *shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

// A path below $T, for g_free; and a file's text there, "" if there is none.
char *scratch_path(const char *relative);
char *scratch_text(const char *relative);
void scratch_write(const char *relative, const char *text);

// Replaces the first `old` in a file below $T.
void scratch_edit(const char *relative, const char *old, const char *replacement);

// Asserts that `text` holds `part`, and prints both if it does not.
#define ASSERT_HOLDS(text, part) CU_ASSERT(holds(text, part))
bool holds(const char *text, const char *part);

#endif
