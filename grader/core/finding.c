// Findings and their JSON form; see finding.h.
#include "core/finding.h"

#include <stdlib.h>
#include <string.h>

#include "core/fields.h"
#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"

struct mark *mark_new(const char *file, unsigned line, const char *text, const char *label)
{
    struct mark *const mark = g_new(struct mark, 1);
    *mark = (struct mark){g_strdup(file), line, g_strdup(text), g_strdup(label)};
    return mark;
}

void mark_free(struct mark *mark)
{
    g_free(mark->file);
    g_free(mark->text);
    g_free(mark->label);
    g_free(mark);
}

// Takes the section from the line "Read: 9, What a barrier promises" of the code's page.
static void read_page(struct finding *finding)
{
    static const char key[] = "\nRead: ";
    if (!g_regex_match_simple("^[a-z0-9-]+$", finding->code, 0, 0))
        return;
    g_autofree char *path = kit_path("book/findings/%s/rule.md", finding->code);
    g_autofree char *page = file_read_text(path, NULL);
    char *at = page ? strstr(page, key) : NULL;
    if (!at)
        return;
    finding->chapter = (unsigned)strtoul(at + strlen(key), &at, 10);
    at += strspn(at, ", ");
    finding->section = g_strndup(at, strcspn(at, "\n"));
}

struct finding *finding_new(const char *code, const char *format, ...)
{
    struct finding *const finding = g_new0(struct finding, 1);
    va_list arguments;
    va_start(arguments, format);
    finding->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    finding->code = g_strdup(code);
    finding->marks = LIST(mark_free);
    finding->notes = LIST(g_free);
    finding->facts = json_object();
    read_page(finding);
    return finding;
}

void finding_free(struct finding *finding)
{
    g_free(finding->code);
    g_free(finding->message);
    g_ptr_array_unref(finding->marks);
    g_ptr_array_unref(finding->notes);
    json_decref(finding->facts);
    g_free(finding->section);
    g_free(finding->rerun);
    g_free(finding);
}

void finding_mark(struct finding *finding, struct mark *mark)
{
    if (mark)
        g_ptr_array_add(finding->marks, mark);
}

void finding_note(struct finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(finding->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void finding_read(struct finding *finding, unsigned chapter, const char *section)
{
    g_free(finding->section);
    finding->chapter = chapter;
    finding->section = g_strdup(section);
}

const struct mark *finding_place(const struct finding *finding)
{
    return finding->marks->len > 0 ? finding->marks->pdata[0] : NULL;
}

bool finding_same_cause(const struct finding *a, const struct finding *b)
{
    const struct mark *const here = finding_place(a);
    const struct mark *const there = finding_place(b);
    if (strcmp(a->code, b->code) != 0)
        return false;
    if (!here || !there)
        return strcmp(a->message, b->message) == 0;
    return here->line == there->line && strcmp(here->file, there->file) == 0;
}

static json_t *line_to_json(const struct mark *mark)
{
    return mark && mark->line > 0 ? json_integer(mark->line) : json_null();
}

json_t *finding_to_json(const struct finding *finding)
{
    json_t *const marks = json_array();
    EACH (const struct mark, mark, finding->marks)
        json_array_append_new(marks,
                              json_pack("{so so so so}", "file", json_text(mark->file), "line",
                                        line_to_json(mark), "text", json_text(mark->text), "label",
                                        json_text(mark->label)));
    const struct mark *const place = finding_place(finding);
    json_t *const read = finding->section ? json_pack("{si so}", "chapter", (int)finding->chapter,
                                                      "section", json_text(finding->section))
                                          : json_null();
    // clang-format off
    return json_pack("{so ss so so so so so sO so so}",
                     "code", json_text(finding->code),
                     "severity", finding->warning ? "warning" : "error",
                     "message", json_text(finding->message),
                     "file", json_text(place ? place->file : NULL),
                     "line", line_to_json(place),
                     "marks", marks,
                     "notes", json_texts(finding->notes),
                     "facts", finding->facts,
                     "read", read,
                     "rerun", json_text(finding->rerun));
    // clang-format on
}

struct finding *finding_from_json(const json_t *object)
{
    struct finding *const finding =
        finding_new(field_text(object, "code"), "%s", field_text(object, "message"));
    finding->warning = field_is(object, "severity", "warning");
    finding->rerun = field_copy(object, "rerun");
    field_texts(object, "notes", finding->notes);
    json_object_update(finding->facts, json_object_get(object, "facts"));
    const json_t *const read = json_object_get(object, "read");
    if (json_is_object(read))
        finding_read(finding, (unsigned)field_number(read, "chapter"), field_text(read, "section"));
    size_t i;
    const json_t *mark;
    json_array_foreach (json_object_get(object, "marks"), i, mark)
        if (json_is_string(json_object_get(mark, "file")))
            finding_mark(finding,
                         mark_new(field_text(mark, "file"), (unsigned)field_number(mark, "line"),
                                  json_string_value(json_object_get(mark, "text")),
                                  field_text(mark, "label")));
    return finding;
}

bool finding_file_starts_at(const struct finding *finding, const struct mark *mark)
{
    EACH (const struct mark, other, finding->marks)
        if (strcmp(other->file, mark->file) == 0)
            return other == mark;
    return false;
}
