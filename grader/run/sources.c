// From stacks and program lines to the user's files; see sources.h.
#include "run/sources.h"

#include <string.h>

#include "base/unfold.h"
#include "core/fields.h"
#include "core/files.h"
#include "core/list.h"
#include "core/text.h"
#include "run/symbols.h"

enum { SHORTEST_TELLING_LINE = 6 };

static void source_free(struct source *source)
{
    g_free(source->path);
    g_free(source->shown);
    g_free(source->text);
    g_free(source);
}

struct sources *sources_new(void)
{
    struct sources *const sources = g_new(struct sources, 1);
    *sources = (struct sources){
        .files = LIST(source_free),
        .programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .folders = LIST(g_free),
    };
    return sources;
}

void sources_free(struct sources *sources)
{
    g_ptr_array_unref(sources->files);
    g_hash_table_unref(sources->programs);
    g_ptr_array_unref(sources->folders);
    g_free(sources);
}

const struct source *sources_add(struct sources *sources, const char *path, const char *shown,
                                 const char *text)
{
    struct source *const source = g_new(struct source, 1);
    *source = (struct source){g_canonicalize_filename(path, NULL), g_strdup(shown), g_strdup(text)};
    g_ptr_array_add(sources->files, source);
    return source;
}

const struct source *sources_find(const struct sources *sources, const char *path)
{
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    const char *const built =
        g_str_has_prefix(canonical, BUILD_FOLDER "/") ? canonical + strlen(BUILD_FOLDER) : NULL;
    EACH (const struct source, source, sources->files)
        if (built ? g_str_has_suffix(source->path, built) : g_strcmp0(source->path, canonical) == 0)
            return source;
    return NULL;
}

static const struct source *open_file(struct sources *sources, const char *path)
{
    const struct source *const known = sources_find(sources, path);
    if (known)
        return known;
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    g_autofree char *shown = path_shown(canonical);
    g_autofree char *text = file_read_text(path, NULL);
    return sources_add(sources, path, shown, text);
}

struct mark *source_mark(const struct source *source, unsigned line, const char *label)
{
    g_autofree char *text = text_line(source->text, line);
    return mark_new(source->shown, line, text, label);
}

// The innermost frame in one of `files`; failing that, the innermost in any code but ours.
static struct mark *locate_stack(struct sources *sources, const json_t *stack, const char *label)
{
    g_autofree char *other = NULL;
    unsigned other_line = 0;
    size_t i;
    const json_t *frame;
    json_array_foreach (stack, i, frame) {
        unsigned line = 0;
        g_autofree char *path = symbols_line(json_string_value(frame), &line);
        const struct source *const source = path ? sources_find(sources, path) : NULL;
        if (source)
            return source_mark(source, line, label);
        if (path && !other && sources->open) {
            other = g_steal_pointer(&path);
            other_line = line;
        }
    }
    if (!other)
        return NULL;
    g_autofree char *text = file_read_text(other, NULL);
    g_autofree char *shown = path_shown(other);
    return source_mark(&(struct source){other, shown, text}, other_line, label);
}

// The program holds a whole file, perhaps after lines that the host put first.
static struct mark *locate_in_file(const struct source *source, const char *program, unsigned line,
                                   const char *label)
{
    if (!source->text)
        return NULL;
    g_autofree char *whole = g_strchomp(g_utf8_make_valid(source->text, -1)); // as `program` is
    const char *const start = *whole ? strstr(program, whole) : NULL;
    if (!start)
        return NULL;
    const unsigned first = text_line_number(program, start);
    const unsigned count = text_line_number(whole, whole + strlen(whole));
    return line >= first && line <= first + count ? source_mark(source, line - first + 1, label)
                                                  : NULL;
}

// Finds `wanted` however the file spaces it, or divides it among literals. Sets `end` past it.
static const char *find_spelling(const char *text, const char *wanted, const char **end)
{
    for (const char *start = strchr(text, *wanted); start && *start;
         start = strchr(start + 1, *wanted)) {
        const char *rest = wanted, *at = start;
        for (; *rest && *at == *rest; at += 1 + strspn(at + 1, " \t\r\n\"\\"))
            rest += 1 + strspn(rest + 1, " \t");
        if (!*rest) {
            *end = at;
            return start;
        }
    }
    return NULL;
}

// The program is string literals in a C file. Its lines are sought there in order, which tells
// apart lines that read alike.
static struct mark *locate_in_literals(const struct source *source, const char *program,
                                       unsigned line, const char *label)
{
    g_auto(GStrv) lines = g_strsplit(program, "\n", -1);
    const char *at = source->text;
    for (unsigned i = 0; at && lines[i] && i < line; i++) {
        char *const wanted = g_strstrip(lines[i]);
        wanted[strcspn(wanted, "\"\\")] = '\0'; // from there on the literal has escapes
        const char *end = NULL;
        const char *const found = find_spelling(at, wanted, &end);
        if (i + 1 == line)
            return found ? source_mark(source, text_line_number(source->text, found), label) : NULL;
        if (found && strlen(wanted) >= SHORTEST_TELLING_LINE)
            at = end;
    }
    return NULL;
}

static void open_kernel_files(struct sources *sources)
{
    EACH (const char, folder, sources->folders) {
        g_autoptr(GPtrArray) names = folder_names(folder);
        EACH (const char, name, names) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            if (g_str_has_suffix(name, ".cl"))
                open_file(sources, path);
        }
    }
    g_ptr_array_set_size(sources->folders, 0);
}

static struct mark *locate_kernel(struct sources *sources, const char *id, unsigned line,
                                  const char *label)
{
    const char *const program = g_hash_table_lookup(sources->programs, id);
    if (!program || line == 0)
        return NULL;
    open_kernel_files(sources);
    g_autofree char *unfolded = source_unfolded(program);
    const unsigned last = text_line_number(program, program + strlen(program));
    struct mark *mark = NULL;
    EACH (const struct source, source, sources->files)
        if (!mark)
            mark = locate_in_file(source, program, MIN(line, last), label);
    EACH (const struct source, source, sources->files)
        if (!mark && !g_str_has_suffix(source->path, ".cl"))
            mark = locate_in_literals(source, unfolded, line, label);
    g_autofree char *text = text_line(unfolded, line);
    return mark ? mark : mark_new("<OpenCL program>", line, text, label);
}

struct mark *sources_locate(struct sources *sources, const json_t *mark)
{
    const json_t *const stack = json_object_get(mark, "stack");
    const char *const label = field_text(mark, "label");
    return stack ? locate_stack(sources, stack, label)
                 : locate_kernel(sources, field_text(mark, "program"),
                                 (unsigned)field_number(mark, "line"), label);
}

struct mark *source_search(const struct source *source, const char *word, const char *label)
{
    const char *const found = source->text ? strstr(source->text, word) : NULL;
    return found ? source_mark(source, text_line_number(source->text, found), label) : NULL;
}

void sources_record(const struct sources *sources, json_t *object)
{
    EACH (const struct source, source, sources->files) {
        g_autofree char *name = g_utf8_make_valid(source->shown, -1);
        json_object_set_new(object, name, json_text(source->text));
    }
}
