// Exit statuses, and errors that are nobody's finding: each names a cause and a fix.
#ifndef FENCELINE_ERROR_H
#define FENCELINE_ERROR_H

#include <glib.h>
#include <stdbool.h>

// A verdict, the code of a GError, and the process's exit status.
enum status { STATUS_PASS, STATUS_FAIL, STATUS_USAGE, STATUS_INCOMPLETE };

// Both set `error` and return false. The user asked for something wrong; or the machine, or a
// lab's definition, stands in the way.
bool refuse(GError **error, const char *fix, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool unable(GError **error, const char *fix, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Sets `error` to `cause`, as the machine's or the definition's whatever it was. Returns false.
bool not_the_users(GError **error, const GError *cause);

// The two halves of an error's message, for g_free. The fix is null if there is none.
char *error_cause(const GError *error);
char *error_fix(const GError *error);

// The status that `error` should end the process with.
enum status error_status(const GError *error);

#endif
