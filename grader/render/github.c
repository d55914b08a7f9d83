// The format for GitHub Actions: an annotation for each finding, and a table in the job's summary.
// Nothing of a submission's starts a line of the log, so it can issue no workflow command.
#include "render/render.h"

#include <string.h>

#include "core/list.h"
#include "core/text.h"
#include "render/text.h"

// `reserved` are the characters that end this kind of field.
static void print_field(FILE *out, const char *text, const char *reserved)
{
    g_autofree char *printable = text_printable(text);
    for (const char *at = printable; *at; at++)
        if (*at == '%' || *at == '\n' || strchr(reserved, *at))
            fprintf(out, "%%%02X", *at);
        else
            fputc(*at, out);
}

static void annotate(FILE *out, const char *level, const char *title, const struct mark *place,
                     const char *text)
{
    fprintf(out, "::%s title=", level);
    print_field(out, title, ":,");
    if (place) {
        fputs(",file=", out);
        print_field(out, place->file, ":,");
        fprintf(out, ",line=%u", MAX(place->line, 1));
    }
    fputs("::", out);
    print_field(out, text, "");
    fputc('\n', out);
}

// As character references, punctuation means nothing to Markdown.
static void print_cell(FILE *out, const char *text)
{
    g_autofree char *printable = text_printable(text);
    fputs("| ", out);
    for (const char *at = printable; *at; at++)
        if ((g_ascii_ispunct(*at) && !strchr(",-", *at)) || *at == '\n')
            fprintf(out, "&#%d;", *at);
        else
            fputc(*at, out);
    fputc(' ', out);
}

static void summarise(FILE *out, const GPtrArray *results)
{
    fputs("| Lab | Status | Score | First finding |\n|---|---|---|---|\n", out);
    EACH (const struct result, result, results) {
        const struct finding *const first = result_first_error(result);
        print_cell(out, result->name);
        print_cell(out, status_name(result->status));
        if (result->title && result->status != STATUS_INCOMPLETE)
            fprintf(out, "| %u/%d ", result_score(result), FULL_SCORE);
        else
            fputs("| ", out);
        print_cell(out, result->reason ? result->reason : first ? first->message : "");
        fputs("|\n", out);
    }
}

void render_github(FILE *out, const GPtrArray *results)
{
    EACH (const struct result, result, results) {
        EACH (const struct finding, finding, result->findings) {
            g_autofree char *text = finding_text(finding);
            annotate(out, finding->warning ? "warning" : "error", finding->code,
                     finding_place(finding), text);
        }
        if (result->reason)
            annotate(out, "error", "incomplete", NULL, result->reason);
    }
    const char *const path = g_getenv("GITHUB_STEP_SUMMARY");
    FILE *const summary = path ? fopen(path, "ae") : NULL;
    summarise(summary ? summary : out, results);
    if (summary)
        fclose(summary);
}
