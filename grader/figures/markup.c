// Writes markup with its arguments escaped; see markup.h.
#include "figures/markup.h"

#include <string.h>

#include "core/text.h"

void markup(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(escaped);
    // GLib writes control characters as hexadecimal references, which XML 1.0 forbids.
    const char *rest = printable;
    for (const char *control; (control = strstr(rest, "&#x")); rest = strchr(control, ';') + 1) {
        g_string_append_len(out, rest, control - rest);
        g_string_append(out, "\uFFFD");
    }
    g_string_append(out, rest);
}
