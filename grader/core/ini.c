// Reads INI files with inih; see ini.h.
#include "core/ini.h"

#include <ini.h>
#include <string.h>

#include "core/files.h"
#include "core/list.h"

struct reading {
    struct ini *ini;
    const char *rest;
    unsigned line;
    bool indented; // the line just handed to inih
    GError **error;
};

static void entry_free(struct ini_entry *entry)
{
    g_free(entry->key);
    g_free(entry->value);
    g_free(entry);
}

static void section_free(struct ini_section *section)
{
    g_free(section->name);
    g_ptr_array_unref(section->entries);
    g_free(section);
}

void ini_free(struct ini *ini)
{
    g_free(ini->shown);
    g_ptr_array_unref(ini->sections);
    g_free(ini);
}

bool ini_mistake(const struct ini *ini, unsigned line, GError **error, const char *fix,
                 const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return line ? refuse(error, fix, "%s:%u: %s", ini->shown, line, cause)
                : refuse(error, fix, "%s: %s", ini->shown, cause);
}

struct ini_section *ini_section(const struct ini *ini, const char *name)
{
    EACH (struct ini_section, section, ini->sections)
        if (strcmp(section->name, name) == 0)
            return section;
    return NULL;
}

static struct ini_entry *find_entry(const struct ini_section *section, const char *key)
{
    EACH (struct ini_entry, entry, section->entries)
        if (strcmp(entry->key, key) == 0)
            return entry;
    return NULL;
}

struct ini_entry *ini_entry(const struct ini_section *section, const char *key)
{
    struct ini_entry *const entry = section ? find_entry(section, key) : NULL;
    if (entry)
        entry->used = true;
    return entry;
}

const char *ini_value(const struct ini_section *section, const char *key)
{
    const struct ini_entry *const entry = ini_entry(section, key);
    return entry ? entry->value : NULL;
}

// Feeds inih a line at a time, which is how the handler knows where it is.
static char *next_line(char *buffer, int capacity, void *context)
{
    struct reading *const reading = context;
    const size_t length = strcspn(reading->rest, "\n");
    if (!*reading->rest || *reading->error)
        return NULL;
    reading->line++;
    reading->indented = g_ascii_isspace(*reading->rest);
    if (length >= (size_t)capacity - 1) {
        ini_mistake(reading->ini, reading->line, reading->error, "go on in an indented line",
                    "the line is longer than %d bytes", capacity - 2);
        return NULL;
    }
    g_strlcpy(buffer, reading->rest, length + 1);
    reading->rest += length + (reading->rest[length] == '\n');
    return buffer;
}

static int take_entry(void *context, const char *section_name, const char *key, const char *value)
{
    struct reading *const reading = context;
    struct ini_section *section = ini_section(reading->ini, section_name);
    if (!section) {
        section = g_new(struct ini_section, 1);
        *section = (struct ini_section){g_strdup(section_name), reading->line, LIST(entry_free)};
        g_ptr_array_add(reading->ini->sections, section);
    }
    struct ini_entry *entry = find_entry(section, key);
    if (entry && !reading->indented)
        return ini_mistake(reading->ini, reading->line, reading->error, "keep one of them",
                           "'%s' was already set on line %u", key, entry->line);
    if (entry) {
        g_autofree char *before = entry->value;
        entry->value = g_strstrip(g_strjoin(" ", before, value, NULL));
        return true;
    }
    entry = g_new(struct ini_entry, 1);
    *entry = (struct ini_entry){g_strdup(key), g_strdup(value), reading->line, false};
    g_ptr_array_add(section->entries, entry);
    return true;
}

struct ini *ini_read(const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, error);
    if (!text)
        return NULL;
    g_autoptr(Ini) ini = g_new(struct ini, 1);
    *ini = (struct ini){path_shown(path), LIST(section_free)};
    GError *mistake = NULL;
    struct reading reading = {.ini = ini, .rest = text, .error = &mistake};
    const int bad_line = ini_parse_stream(next_line, &reading, take_entry, &reading);
    if (!mistake && bad_line != 0)
        ini_mistake(ini, (unsigned)bad_line, &mistake,
                    "write `[section]` or `key = value`, or start a comment with ';'",
                    "this line is neither a section nor a setting");
    if (!mistake)
        return g_steal_pointer(&ini);
    g_propagate_error(error, mistake);
    return NULL;
}

bool ini_all_used(const struct ini *ini, const char *fix, GError **error)
{
    EACH (const struct ini_section, section, ini->sections)
        EACH (const struct ini_entry, entry, section->entries)
            if (!entry->used)
                return ini_mistake(ini, entry->line, error, fix,
                                   "'%s' in [%s] is not a known setting", entry->key,
                                   section->name);
    return true;
}
