// A finding in its source, and the sources with their findings; see html.h.
#include "render/html.h"

#include <string.h>

#include "core/fields.h"
#include "core/list.h"
#include "figures/figures.h"

enum { CONTEXT_LINES = 2, LONGEST_LINE = 400, MOST_LINES = 2000 };

static const char *severity_class(const struct finding *finding)
{
    return status_name(finding->warning ? STATUS_INCOMPLETE : STATUS_FAIL);
}

static bool is_at(const struct mark *mark, const char *file, unsigned line)
{
    return mark->line == line && strcmp(mark->file, file) == 0;
}

static const char *mark_class(const struct finding *finding, const struct mark *mark)
{
    return mark == finding_place(finding) ? severity_class(finding) : "other";
}

// One line of a file, and under it what `findings` say of it.
static void write_line(GString *page, const GPtrArray *findings, const char *file, unsigned line,
                       const char *text)
{
    const char *style = NULL;
    g_autoptr(GString) labels = g_string_new("");
    g_autofree char *shown = g_strndup(text, LONGEST_LINE);
    g_autofree char *indent = g_strndup(shown, strspn(shown, " \t"));
    EACH (const struct finding, finding, findings)
        EACH (const struct mark, mark, finding->marks) {
            if (!is_at(mark, file, line))
                continue;
            style = style ? style : mark_class(finding, mark);
            if (*mark->label)
                markup(labels, "\n%s<em>%s</em>", indent, mark->label);
        }
    markup(page, "<div class=\"row%s%s\"><i>%u</i><span>%s%s", style ? " marked " : "",
           style ? style : "", line, shown, strlen(text) > LONGEST_LINE ? "…" : "");
    g_string_append_printf(page, "%s</span></div>\n", labels->str);
}

static void write_gap(GString *page)
{
    markup(page, "<div class=\"row\"><i>⋮</i></div>\n");
}

// The lines of a file, for g_strfreev; none if the result has no sources.
static char **lines_of(const struct result *result, const char *file)
{
    g_autofree char *text = g_strdup(field_text(result->sources, file));
    return g_strsplit(g_strchomp(text), "\n", -1);
}

// The mark of this file with the lowest line above `after`, or null.
static const struct mark *next_mark(const struct finding *finding, const char *file, unsigned after)
{
    const struct mark *next = NULL;
    EACH (const struct mark, mark, finding->marks)
        if (strcmp(mark->file, file) == 0 && mark->line > after &&
            (!next || mark->line < next->line))
            next = mark;
    return next;
}

static void write_excerpt(GString *page, const struct result *result, const struct finding *finding,
                          const struct mark *lead)
{
    const GPtrArray only = {(void **)&finding, 1};
    g_auto(GStrv) lines = lines_of(result, lead->file);
    const unsigned count = g_strv_length(lines);
    markup(page, "<div class=\"source\"><p class=\"file\">%s%s%.0u</p>\n", lead->file,
           lead->line ? ":" : "", lead->line);
    unsigned written = 0;
    for (const struct mark *mark = next_mark(finding, lead->file, 0); mark;
         mark = next_mark(finding, lead->file, mark->line)) {
        const unsigned context = mark->line <= count ? CONTEXT_LINES : 0;
        const unsigned first = MAX(mark->line - MIN(context, mark->line), written + 1);
        const unsigned last = context ? MIN(mark->line + context, count) : mark->line;
        if (written > 0 && first > written + 1)
            write_gap(page);
        for (guint64 line = first; line <= last; line++)
            write_line(page, &only, lead->file, (unsigned)line,
                       context      ? lines[line - 1]
                       : mark->text ? mark->text
                                    : "");
        written = MAX(written, last);
    }
    markup(page, "</div>\n");
}

static bool is_same_race(const json_t *trace, const json_t *facts)
{
    static const char *const keys[] = {"name", "index", "items"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (!json_equal(json_object_get(trace, keys[i]), json_object_get(facts, keys[i])))
            return false;
    return field_is(trace, "kind", "race");
}

// The memory whose accesses a missed budget limits, or null if it limits something else.
static const char *space_of_budget(const struct result *result, const struct finding *finding)
{
    EACH (const struct budget_result, budget, result->budgets)
        if (field_is(finding->facts, "rule", budget->name))
            return strstr(budget->rule, "sectors") ? "global"
                   : g_regex_match_simple("bank_conflicts|local_passes", budget->rule, G_REGEX_RAW,
                                          0)
                       ? "local"
                       : NULL;
    return NULL;
}

const json_t *html_trace_of(const struct result *result, const struct finding *finding)
{
    size_t i;
    const json_t *trace;
    json_array_foreach (result->traces, i, trace)
        if (is_same_race(trace, finding->facts))
            return trace;
    const struct mark *const place = finding_place(finding);
    const char *const space = space_of_budget(result, finding);
    if (!space || !place || place->line == 0)
        return NULL;
    trace = traces_choose(result->traces, &(struct trace_choice){.kind = "access",
                                                                 .space = space,
                                                                 .file = place->file,
                                                                 .line = place->line});
    return trace_waste(trace) > 0 ? trace : NULL;
}

// A note of several lines with runs of spaces was laid out in columns.
static void write_note(GString *page, const char *note)
{
    markup(page, "<dt>Note</dt><dd>");
    if (strchr(note, '\n') && strstr(note, "  "))
        markup(page, "<pre>%s</pre>", note);
    else
        html_prose(page, note);
    markup(page, "</dd>\n");
}

static void write_advice(GString *page, const struct finding *finding)
{
    if (finding->notes->len == 0 && !finding->section && !finding->rerun)
        return;
    markup(page, "<dl>");
    EACH (const char, note, finding->notes)
        write_note(page, note);
    if (finding->section)
        markup(page,
               "<dt>Read</dt><dd>chapter %u, “%s”, or <code class=\"command\">fenceline explain "
               "%s</code></dd>\n",
               finding->chapter, finding->section, finding->code);
    if (finding->rerun)
        markup(page, "<dt>Rerun</dt><dd><code class=\"command\">%s</code></dd>\n", finding->rerun);
    markup(page, "</dl>");
}

void html_finding(GString *page, const struct result *result, const struct finding *finding)
{
    markup(page, "<section class=\"card %s\"><header><code>%s[%s]</code><h3>",
           severity_class(finding), finding->warning ? "warning" : "error", finding->code);
    html_prose(page, finding->message);
    markup(page, "</h3></header>\n");
    EACH (const struct mark, mark, finding->marks)
        if (finding_file_starts_at(finding, mark))
            write_excerpt(page, result, finding, mark);
    html_figure(page, draw_trace(html_trace_of(result, finding)));
    write_advice(page, finding);
    markup(page, "</section>\n");
}

void html_sources(GString *page, const struct result *result)
{
    const char *file;
    const json_t *text;
    json_object_foreach (result->sources, file, text) {
        g_auto(GStrv) lines = lines_of(result, file);
        markup(page, "<details><summary><code>%s</code></summary><div class=\"source whole\">\n",
               file);
        unsigned line = 0;
        for (; lines[line] && line < MOST_LINES; line++)
            write_line(page, result->findings, file, line + 1, lines[line]);
        if (lines[line])
            write_gap(page);
        markup(page, "</div></details>\n");
    }
}
