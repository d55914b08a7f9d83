// The one writer of SVG and HTML.
#ifndef FENCELINE_MARKUP_H
#define FENCELINE_MARKUP_H

#include <glib.h>

// Appends as printf would. `format` is markup; every argument is escaped, and so stays text
// between tags or in a quoted attribute, whatever bytes it holds. GLib cannot take `*` as a width.
void markup(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
