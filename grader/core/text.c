// Small operations on text; see text.h.
#include "core/text.h"

#include <string.h>

#include "core/list.h"

enum { REPLACEMENT = 0xfffd, NOT_A_CHARACTER = 0xfffe, LONGEST_WORD = 64 };

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *const out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        const bool obeyed =
            (g_unichar_iscntrl(c) && c != '\n' && c != '\t') || (c & ~1U) == NOT_A_CHARACTER;
        g_string_append_unichar(out, obeyed ? REPLACEMENT : c);
    }
    return g_string_free(out, FALSE);
}

char *text_quoted(const char *text)
{
    return g_regex_match_simple("^[\\w./+-]+\\z", text, G_REGEX_RAW, 0) ? g_strdup(text)
                                                                        : g_shell_quote(text);
}

char *text_line(const char *text, unsigned number)
{
    for (unsigned line = 1; text && line < number; line++) {
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return text && number > 0 ? g_strndup(text, strcspn(text, "\r\n")) : NULL;
}

unsigned text_line_number(const char *text, const char *position)
{
    unsigned number = 1;
    for (; text < position; text++)
        number += *text == '\n';
    return number;
}

char **text_words(const char *text)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    return g_regex_split_simple("[\\s,]+", trimmed, 0, 0);
}

static char *folded(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_NFC);
}

bool text_same_name(const char *a, const char *b)
{
    if (g_str_is_ascii(a) && g_str_is_ascii(b))
        return g_ascii_strcasecmp(a, b) == 0;
    g_autofree char *first = folded(a);
    g_autofree char *second = folded(b);
    return strcmp(first, second) == 0;
}

guint64 text_hash_number(const char *text)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    hash[2 * sizeof(guint64)] = '\0';
    return g_ascii_strtoull(hash, NULL, 16);
}

// Levenshtein's distance, a row of the table at a time.
static size_t distance(const char *a, const char *b)
{
    const size_t width = MIN(strlen(b), LONGEST_WORD);
    size_t row[LONGEST_WORD + 1];
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            const size_t swap = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(swap, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[width];
}

const char *text_closest(const char *mistyped, const GPtrArray *candidates)
{
    const char *best = NULL;
    size_t least = MAX(strlen(mistyped) / 3, 2) + 1;
    EACH (const char, candidate, candidates) {
        const bool begins = strlen(mistyped) > 2 && g_str_has_prefix(candidate, mistyped);
        const size_t edits = begins ? 1 : distance(mistyped, candidate);
        if (edits < least) {
            least = edits;
            best = candidate;
        }
    }
    return best;
}
