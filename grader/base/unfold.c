// Breaks a program's last line into statements; see unfold.h.
#include "base/unfold.h"

#include <glib.h>
#include <string.h>

#define QUOTED "\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'"
#define COMMENT_OR_DIRECTIVE "/\\*.*?\\*/|//.*|#.*"
#define STATEMENT_END "[;{}](?= *[^ ])|\\)(?= +[A-Za-z_])"

char *source_unfolded(const char *source)
{
    const char *const newline = strrchr(source, '\n');
    const char *const last = newline ? newline + 1 : source;
    g_autofree char *head = g_strndup(source, (size_t)(last - source));
    if (g_str_has_suffix(head, "\\\n") || g_str_has_suffix(head, "\\\r\n"))
        return g_strdup(source); // the line may be part of a directive
    g_autoptr(GRegex) ends =
        g_regex_new("(?:" QUOTED "|" COMMENT_OR_DIRECTIVE ")(*SKIP)(*FAIL)|" STATEMENT_END,
                    G_REGEX_RAW, 0, NULL);
    g_autofree char *lines = g_regex_replace(ends, last, -1, 0, "\\0\n", 0, NULL);
    return g_strconcat(head, lines ? lines : last, NULL);
}
