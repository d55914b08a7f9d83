// Reads compilers' messages; see diagnostics.h.
#include "run/diagnostics.h"

#include <stdlib.h>
#include <string.h>

#include "core/list.h"

// gcc and clang; PoCL, which puts the word first; the linker.
#define PLACE "(?<file>[^\\n]+?):(?<line>\\d+):"
#define ERROR_LINE                                                                                 \
    "^(?:" PLACE "(?:\\d+:)? (?:fatal )?error: (?<message>.*)"                                     \
    "|error: " PLACE "\\d+(?: <Spelling[^>]*>)?: (?<message>.*)"                                   \
    "|(?:\\S+: )?" PLACE                                                                           \
    "(?:\\(\\S+\\):)? (?<message>(?:undefined reference|multiple definition)[^;\\n]*))$"
#define WARNING_LINE "^" PLACE "\\d+: warning: (?<message>.*)$"

struct diagnostic {
    char *file;
    unsigned line;
    char *message;
    const char *rest; // of the log, from this diagnostic on
};

static void diagnostic_clear(struct diagnostic *diagnostic)
{
    g_free(diagnostic->file);
    g_free(diagnostic->message);
}
typedef struct diagnostic Diagnostic;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diagnostic, diagnostic_clear)

static struct diagnostic first_match(const char *pattern, const char *log)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_DUPNAMES | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, log, 0, &match))
        return (struct diagnostic){0};
    g_autofree char *line = g_match_info_fetch_named(match, "line");
    int start = 0;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    return (struct diagnostic){g_match_info_fetch_named(match, "file"), (unsigned)atoi(line),
                               g_match_info_fetch_named(match, "message"), log + start};
}

// For a log that names no line: the line that says most.
static char *telling_line(const char *log)
{
    const char *at = strstr(log, "undefined reference");
    at = at ? at : strstr(log, "Cannot find symbol"); // PoCL's linker
    at = at ? at : strstr(log, "error");
    at = at ? at : log + strspn(log, " \n");
    return *at ? g_strndup(at, strcspn(at, "\n")) : g_strdup("the compiler gave no reason");
}

// An error inside a macro or a header is followed by the line of the user's that led to it.
static struct mark *user_line(const struct sources *sources, const struct diagnostic *diagnostic,
                              const char *label)
{
    const struct source *const direct = sources_find(sources, diagnostic->file);
    if (direct)
        return source_mark(direct, diagnostic->line, label);
    EACH (const struct source, source, sources->files) {
        const char *const named = strstr(diagnostic->rest, source->path);
        const unsigned line = named ? (unsigned)atoi(named + strlen(source->path) + 1) : 0;
        if (line > 0)
            return source_mark(source, line, label);
    }
    return NULL;
}

struct finding *diagnose_c_error(const struct sources *sources, const char *log)
{
    g_auto(Diagnostic) error = first_match(ERROR_LINE, log);
    g_autofree char *message = error.message ? g_strdup(error.message) : telling_line(log);
    struct finding *const finding = finding_new("compile-error", "%s", message);
    if (error.file)
        finding_mark(finding, user_line(sources, &error, "the C compiler stops here"));
    if (!finding_place(finding))
        finding_mark(finding, source_mark(sources->files->pdata[0], 0, ""));
    return finding;
}

struct finding *diagnose_c_warning(const struct sources *sources, const char *log)
{
    g_auto(Diagnostic) warning = first_match(WARNING_LINE, log);
    struct mark *const mark = warning.file ? user_line(sources, &warning, "") : NULL;
    if (!mark)
        return NULL;
    struct finding *const finding = finding_new("compile-warning", "%s", warning.message);
    finding->warning = true;
    finding_mark(finding, mark);
    return finding;
}

struct finding *diagnose_kernel_error(struct sources *sources, const char *program, const char *log)
{
    g_auto(Diagnostic) error = first_match(ERROR_LINE, log);
    g_autofree char *message = error.message ? g_strdup(error.message) : telling_line(log);
    struct finding *const finding = finding_new("kernel-compile-error", "%s", message);
    g_autoptr(json_t) place = json_pack("{ss si ss}", "program", program, "line", (int)error.line,
                                        "label", "the OpenCL C compiler stops here");
    finding_mark(finding, sources_locate(sources, place));
    return finding;
}
