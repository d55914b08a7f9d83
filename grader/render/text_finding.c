// Prints a finding as a compiler would: what, where, the lines, then facts and advice.
#include "render/text.h"

#include <string.h>

#include "core/kit.h"
#include "core/list.h"
#include "render/terminal.h"

enum { LONGEST_LINE = 200 };

static int by_line(const void *a, const void *b)
{
    const struct mark *const first = *(const struct mark *const *)a;
    const struct mark *const second = *(const struct mark *const *)b;
    return (first->line > second->line) - (first->line < second->line);
}

static int margin_width(const struct finding *finding)
{
    unsigned last = 10;
    EACH (const struct mark, mark, finding->marks)
        last = MAX(last, mark->line);
    return snprintf(NULL, 0, "%u", last);
}

// Prints the marks that are in the same file as `lead`, in the order of their lines.
static void print_file(FILE *out, const struct finding *finding, const struct mark *lead)
{
    const int width = margin_width(finding);
    say(out, INK_MARGIN, "%*s--> ", width, "");
    say(out, INK_PLAIN, lead->line ? "%s:%u\n" : "%s\n", lead->file, lead->line);
    g_autoptr(GPtrArray) marks = g_ptr_array_new();
    EACH (struct mark, mark, finding->marks)
        if (mark->line > 0 && strcmp(mark->file, lead->file) == 0)
            g_ptr_array_add(marks, mark);
    g_ptr_array_sort(marks, by_line);
    unsigned printed = 0;
    EACH (const struct mark, mark, marks) {
        const char *const text = mark->text ? mark->text : "";
        if (mark->line != printed) {
            say(out, INK_MARGIN, "%*u | ", width, mark->line);
            say(out, INK_PLAIN, "%.*s\n", LONGEST_LINE, text);
        }
        printed = mark->line;
        if (!*mark->label)
            continue;
        say(out, INK_MARGIN, "%*s | ", width, "");
        say(out,
            mark != finding_place(finding) ? INK_MARGIN
            : finding->warning             ? INK_CAUTION
                                           : INK_BAD,
            "%.*s%s", (int)MIN(strspn(text, " \t"), LONGEST_LINE), text, mark->label);
        fputc('\n', out);
    }
}

// Further lines of a note line up under its first.
static void print_labelled(FILE *out, const char *label, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    say(out, INK_STRONG, " %s:", label);
    for (char **line = lines; *line; line++)
        say(out, INK_PLAIN, "%*s %s\n", line == lines ? 0 : (int)strlen(label) + 2, "", *line);
}

void print_finding(FILE *out, const struct finding *finding)
{
    say(out, finding->warning ? INK_CAUTION : INK_BAD, "%s[%s]",
        finding->warning ? "warning" : "error", finding->code);
    say(out, INK_STRONG, ": %s", finding->message);
    fputc('\n', out);
    EACH (const struct mark, mark, finding->marks)
        if (finding_file_starts_at(finding, mark))
            print_file(out, finding, mark);
    EACH (const char, note, finding->notes)
        print_labelled(out, "note", note);
    if (finding->section) {
        g_autofree char *read =
            g_strdup_printf("chapter %u, \"%s\" (%s explain %s)", finding->chapter,
                            finding->section, kit_command(), finding->code);
        print_labelled(out, "read", read);
    }
    if (finding->rerun)
        print_labelled(out, "rerun", finding->rerun);
}

char *finding_text(const struct finding *finding)
{
    char *text = NULL;
    size_t size;
    FILE *const out = open_memstream(&text, &size);
    print_finding(out, finding);
    fclose(out);
    return text;
}
