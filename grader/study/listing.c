// Listings; see listing.h. book/filters/listing.lua does the same for the book.
#include "study/listing.h"

#include <string.h>

#include "core/files.h"

#define MARK_LINE                                                                                  \
    "^[ \t]*(// \\[/?[\\w-]+\\] *$|//[<>]|// expect: |// clang-format o|// NOLINT).*\n?"
#define MARK_AFTER_CODE "[ \t]*// expect: .*"

static void add_stretch(GString *listing, const char *stretch)
{
    g_autoptr(GRegex) mark =
        g_regex_new(MARK_LINE "|" MARK_AFTER_CODE, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *code = g_regex_replace_literal(mark, stretch, -1, 0, "", 0, NULL);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(code) + strspn(code, "\n"), "\n", -1);
    size_t margin = G_MAXSIZE;
    for (char **line = lines; *line; line++)
        if (*g_strchomp(*line))
            margin = MIN(margin, strspn(*line, " \t"));
    if (listing->len > 0)
        g_string_append(listing, "// ...\n");
    for (char **line = lines; *line; line++)
        g_string_append_printf(listing, "%s\n", **line ? *line + margin : "");
}

static bool add_region(GString *listing, const char *source, const char *region)
{
    g_autofree char *opening = g_strdup_printf("// [%s]\n", region);
    g_autofree char *closing = g_strdup_printf("// [/%s]", region);
    const char *end = NULL;
    for (const char *at = source; (at = strstr(at, opening)) && (end = strstr(at, closing));
         at = end) {
        at += strlen(opening);
        g_autofree char *stretch = g_strndup(at, (size_t)(end - at));
        add_stretch(listing, stretch);
    }
    return end != NULL;
}

char *listing_of(const char *path, const char *const *regions)
{
    g_autofree char *source = file_read_text(path, NULL);
    if (!source)
        return NULL;
    g_autoptr(GString) listing = g_string_new("");
    if (!*regions)
        add_stretch(listing, source);
    for (; *regions; regions++)
        if (!add_region(listing, source, *regions))
            return NULL;
    return g_strchomp(g_strdup(listing->str));
}
