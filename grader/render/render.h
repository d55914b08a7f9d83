// The output formats. Each is one renderer of result records.
#ifndef FENCELINE_RENDER_H
#define FENCELINE_RENDER_H

#include <stdio.h>

#include "core/result.h"

struct format {
    const char *name;
    void (*render)(FILE *out, const GPtrArray *results);
    bool wants_traces;
};

// A null `name` means text.
const struct format *format_find(const char *name, GError **error);

void render_text(FILE *out, const GPtrArray *results);
void render_json(FILE *out, const GPtrArray *results);
void render_github(FILE *out, const GPtrArray *results);
void render_junit(FILE *out, const GPtrArray *results);
void render_html(FILE *out, const GPtrArray *results);

#endif
