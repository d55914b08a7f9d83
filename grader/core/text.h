// Small operations on text. Results are for g_free.
#ifndef FENCELINE_TEXT_H
#define FENCELINE_TEXT_H

#include <glib.h>
#include <stdbool.h>

#define VERSION "0.1.0"

// Text that a terminal, or XML, shows and does not obey: control characters other than newline
// and tab, and bytes that are not UTF-8, become U+FFFD.
char *text_printable(const char *text);

// `text` as one word of a shell command, quoted only if it must be.
char *text_quoted(const char *text);

// The line with this number, counted from 1 and without its end; null if there is none.
char *text_line(const char *text, unsigned number);

// The number of the line on which `position`, a pointer into `text`, stands.
unsigned text_line_number(const char *text, const char *position);

// The words of `text`, for g_strfreev.
char **text_words(const char *text);

// Whether two names are the same but for case and the way in which accents are stored.
bool text_same_name(const char *a, const char *b);

// The first 64 bits of the text's SHA-256.
guint64 text_hash_number(const char *text);

// The candidate that `mistyped` is probably meant to be, or null. Not a copy.
const char *text_closest(const char *mistyped, const GPtrArray *candidates);

#endif
