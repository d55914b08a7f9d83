// Puts the runtime in front of a program; see source.h.
#include "pipes/source.h"

#include <string.h>

#include "base/news.h"
#include "pipes/rewrite.h"

#define ORIGINAL_COMMENT "\n// fenceline-original "
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define RUNTIME_FILE "fenceline-runtime"
#define PROGRAM_FILE "input.cl"

enum { LINES_BEFORE_RUNTIME = 3 }; // the identity, the original, and a #line

extern const char pipes_runtime[] __attribute__((visibility("hidden")));
__asm__(".pushsection .rodata\n"
        ".globl pipes_runtime\n"
        "pipes_runtime:\n"
        ".incbin \"grader/pipes/ring.h\"\n"
        ".incbin \"kernels/pipes.cl\"\n"
        ".byte 0\n"
        ".popsection");

char *source_with_pipes(const char *original)
{
    // A compiler passes over the mark only at the very start of its input.
    const size_t mark = g_str_has_prefix(original, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    g_autofree char *respelled = rewrite_pipes(original + mark);
    if (!respelled)
        return NULL;
    g_autofree char *identity = source_identity(original);
    g_autofree char *encoded = g_base64_encode((const guchar *)original, strlen(original));
    return g_strconcat(IDENTITY_COMMENT, identity, ORIGINAL_COMMENT, encoded,
                       "\n#line 1 \"" RUNTIME_FILE "\"\n", pipes_runtime,
                       "#line 1 \"" PROGRAM_FILE "\"\n", respelled, NULL);
}

char *source_original(const char *text)
{
    if (!text || !g_str_has_prefix(text, IDENTITY_COMMENT))
        return NULL;
    const char *const second_line = text + strcspn(text, "\n");
    if (!g_str_has_prefix(second_line, ORIGINAL_COMMENT))
        return NULL;
    const char *const start = second_line + strlen(ORIGINAL_COMMENT);
    g_autofree char *encoded = g_strndup(start, strcspn(start, "\n"));
    size_t bytes;
    g_autofree guchar *decoded = g_base64_decode(encoded, &bytes);
    return g_strndup((const char *)decoded, bytes);
}

static gboolean append_true_place(const GMatchInfo *match, GString *log, void *lines_before_program)
{
    g_autofree char *digits = g_match_info_fetch(match, 1);
    const gint64 line = g_ascii_strtoll(digits, NULL, 10);
    const gint64 before = *(const gint64 *)lines_before_program;
    g_string_append_printf(log, "%s:%" G_GINT64_FORMAT ":",
                           line > before ? PROGRAM_FILE : RUNTIME_FILE,
                           line - (line > before ? before : LINES_BEFORE_RUNTIME));
    return FALSE;
}

char *source_correct_log(const char *log)
{
    gint64 lines_before_program = LINES_BEFORE_RUNTIME + 1;
    for (const char *at = pipes_runtime; *at; at++)
        lines_before_program += *at == '\n';
    g_autoptr(GRegex) place = g_regex_new("<kernel>:(\\d+):", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(place, log, -1, 0, 0, append_true_place, &lines_before_program,
                                NULL);
}
