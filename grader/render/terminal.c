// Printing with colour; see terminal.h.
#include "render/terminal.h"

#include <string.h>
#include <unistd.h>

#include "core/text.h"

static bool has_colour(FILE *out)
{
    const char *const refused = g_getenv("NO_COLOR");
    return !(refused && *refused) && g_strcmp0(g_getenv("TERM"), "dumb") != 0 &&
           isatty(fileno(out));
}

void say(FILE *out, enum ink ink, const char *format, ...)
{
    static const char *const codes[] = {[INK_STRONG] = "1",
                                        [INK_BAD] = "1;31",
                                        [INK_GOOD] = "1;32",
                                        [INK_CAUTION] = "1;33",
                                        [INK_MARGIN] = "1;34"};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = text_printable(raw);
    if (ink != INK_PLAIN && has_colour(out))
        fprintf(out, "\033[%sm%s\033[0m", codes[ink], text);
    else
        fputs(text, out);
}

enum ink status_ink(enum status status)
{
    return status == STATUS_PASS ? INK_GOOD : status == STATUS_FAIL ? INK_BAD : INK_CAUTION;
}
