// Makes style sheets from the book's theme; see theme.h.
#include "figures/theme.h"

#include <string.h>

EMBED_TEXT(light_css, "book/theme/colours.css");
EMBED_TEXT(dark_css, "book/theme/dark.css");
EMBED_TEXT(palette_css, "book/theme/figure.css");

#define WHEN_DARK "@media (prefers-color-scheme: dark) {\n"

// Each variable stands on a line of its own, as  "  --name: value;".
static void write_in(GString *rules, const char *variables)
{
    g_auto(GStrv) lines = g_strsplit(variables, ";\n", -1);
    for (char **line = lines; *line; line++) {
        const char *const name = strstr(*line, "  --");
        const char *const colon = name ? strstr(name, ": ") : NULL;
        if (!colon)
            continue;
        g_autofree char *use = g_strdup_printf("var(%.*s)", (int)(colon - name - 2), name + 2);
        g_string_replace(rules, use, colon + 2, 0);
    }
}

void theme_for_page(GString *css)
{
    g_string_append_printf(css, "%s" WHEN_DARK ":root %s}\n%s", light_css, strrchr(dark_css, '{'),
                           palette_css);
}

void theme_for_picture(GString *css)
{
    g_autoptr(GString) light = g_string_new(palette_css);
    g_autoptr(GString) dark = g_string_new(palette_css);
    write_in(light, light_css);
    write_in(dark, dark_css);
    write_in(dark, light_css); // the typefaces
    g_string_append_printf(css, "%s" WHEN_DARK "%s}\n", light->str, dark->str);
}
