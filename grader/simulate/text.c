// Inlines headers and joins sources; see text.h.
#include "simulate/text.h"

#include <string.h>

// Bounds what headers that include each other many times can grow to.
enum { MOST_INCLUSIONS = 1000 };

struct inclusion {
    GRegex *directive;
    GHashTable *headers;
    char **options;   // as words; may be null
    GHashTable *open; // names of the headers that are being inlined
    unsigned count;
};

static GRegex *line_pattern(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
}

// For g_free; null if there is none.
static char *header_text(const struct inclusion *inclusion, const char *name)
{
    char *text = g_strdup(g_hash_table_lookup(inclusion->headers, name));
    for (char **word = inclusion->options; !text && word && *word; word++) {
        if (!g_str_has_prefix(*word, "-I"))
            continue;
        g_autofree char *path = g_build_filename((*word)[2] ? *word + 2 : word[1], name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_file_get_contents(path, &text, NULL, NULL);
    }
    return text;
}

static char *expand(struct inclusion *inclusion, const char *text);

static gboolean replace_directive(const GMatchInfo *match, GString *result, void *data)
{
    struct inclusion *const inclusion = data;
    g_autofree char *directive = g_match_info_fetch(match, 0);
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *header = header_text(inclusion, name);
    if (!header || ++inclusion->count > MOST_INCLUSIONS) {
        g_string_append(result, directive);
    } else if (!g_hash_table_contains(inclusion->open, name)) {
        g_hash_table_add(inclusion->open, name);
        g_autofree char *expanded = expand(inclusion, header);
        g_hash_table_remove(inclusion->open, name);
        g_string_append_printf(result, "%s\n", expanded);
    }
    return FALSE;
}

static char *expand(struct inclusion *inclusion, const char *text)
{
    return g_regex_replace_eval(inclusion->directive, text, -1, 0, 0, replace_directive, inclusion,
                                NULL);
}

char *text_inline_headers(const char *source, GHashTable *headers, const char *options)
{
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(options, NULL, &words, NULL);
    g_autoptr(GRegex) directive = line_pattern("^[ \t]*#[ \t]*include[ \t]*[\"<]([^\">\n]+)[\">]");
    g_autoptr(GHashTable) open = g_hash_table_new(g_str_hash, g_str_equal);
    return expand(&(struct inclusion){directive, headers, words, open, 0}, source);
}

static void undefine_macros(GString *joined, const char *source)
{
    g_autoptr(GRegex) directive = line_pattern("^[ \t]*#[ \t]*define[ \t]+(\\w+)");
    g_autoptr(GMatchInfo) match = NULL;
    g_string_append_c(joined, '\n');
    for (g_regex_match(directive, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_string_append_printf(joined, "#undef %s\n", name);
    }
}

char *text_join(GVariant *units, const char **options)
{
    g_autoptr(GString) joined = g_string_new("");
    const size_t count = g_variant_n_children(units);
    for (size_t i = 0; i < count; i++) {
        const char *source, *own_options;
        g_variant_get_child(units, i, "(^&ay^&ay)", &source, &own_options);
        if (i > 0 && strcmp(own_options, *options) != 0)
            return NULL;
        *options = own_options;
        g_string_append(joined, source);
        if (i + 1 < count)
            undefine_macros(joined, source);
    }
    return g_strdup(joined->str);
}
