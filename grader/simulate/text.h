// The simulator compiles one text at a time, so headers and linking are done on the text.
#ifndef FENCELINE_TEXT_H
#define FENCELINE_TEXT_H

#include <glib.h>

// `source` with each #include replaced by the header's text, where that is among `headers` (name ->
// text) or in a folder that `options` name with -I: it may be gone by the link. For g_free.
char *text_inline_headers(const char *source, GHashTable *headers, const char *options);

// The units (program.h) as one source, in which no unit sees another's macros, and their common
// `*options`. Null if their options differ. For g_free.
char *text_join(GVariant *units, const char **options);

#endif
