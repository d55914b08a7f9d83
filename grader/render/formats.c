// The table of output formats, and the simplest of them; see render.h.
#include "render/render.h"

#include <string.h>

#include "core/list.h"

enum { JSON_DIGITS = 6 };

static const struct format formats[] = {
    {"text", render_text, false},     {"json", render_json, false}, {"junit", render_junit, false},
    {"github", render_github, false}, {"html", render_html, true},
};

const struct format *format_find(const char *name, GError **error)
{
    g_autoptr(GString) fix = g_string_new("choose one of:");
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (!name || strcmp(name, formats[i].name) == 0)
            return &formats[i];
        g_string_append_printf(fix, " %s", formats[i].name);
    }
    refuse(error, fix->str, "there is no format '%s'", name);
    return NULL;
}

void render_json(FILE *out, const GPtrArray *results)
{
    g_autoptr(json_t) document = json_pack("{si}", "version", RESULT_VERSION);
    json_t *const labs = json_array();
    EACH (const struct result, result, results) {
        if (result->title)
            json_array_append_new(labs, result_to_json(result));
        else
            json_object_update_new(document, result_to_json(result));
    }
    if (json_array_size(labs) > 0)
        json_object_set(document, "labs", labs);
    json_decref(labs);
    json_dumpf(document, out, JSON_INDENT(2) | JSON_REAL_PRECISION(JSON_DIGITS));
    fputc('\n', out);
}
