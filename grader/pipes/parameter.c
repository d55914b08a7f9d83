// Recognises the types that kernels/pipes.cl gives to pipes; see parameter.h.
#include "pipes/parameter.h"

#include <glib.h>
#include <string.h>

#include "pipes/ring.h"

#define GAP "(?:\\s|/\\*.*?\\*/|//[^\\n]*)*"

// The pattern's group `type`; and in `*writes`, whether its group `write` took part.
static char *match_type(const char *pattern, const char *text, gboolean *writes)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    g_autofree char *write = g_match_info_fetch_named(match, "write");
    *writes = write && *write;
    return g_match_info_fetch_named(match, "type");
}

static char *match_typedef(const char *type_name, const char *source, gboolean *writes)
{
    g_autofree char *name = g_regex_escape_string(type_name, -1);
    g_autofree char *pattern =
        g_strconcat("\\btypedef" GAP "__fl_(?:(?<write>write_only_)|read_only_)?pipe\\(" GAP
                    "(?<type>[^;]*?)\\)" GAP,
                    name, GAP ";", NULL);
    return match_type(pattern, source, writes);
}

unsigned parameter_end(const char *type_name, const char *source, char **packet_type)
{
    gboolean writes = FALSE;
    *packet_type = NULL;
    if (strstr(type_name, "typeof"))
        *packet_type = match_type(
            "typeof ?\\((?:__global )?(?<type>.*?) ?\\[(?:(?<write>" G_STRINGIFY(
                FENCELINE_WRITE_END) ")|" G_STRINGIFY(FENCELINE_READ_END) ")\\]\\) ?\\*$",
            type_name, &writes);
    else if (source)
        *packet_type = match_typedef(type_name, source, &writes);
    return !*packet_type ? 0 : writes ? FENCELINE_WRITE_END : FENCELINE_READ_END;
}
