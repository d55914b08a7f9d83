// Puts the runtime in front of a program; see source.h.
#include "pipes/source.h"

#include <string.h>

#include "base/news.h"
#include "pipes/rewrite.h"

#define ORIGINAL_COMMENT "\n// fenceline-original "
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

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
                       "\n#line 1 \"fenceline-runtime\"\n", pipes_runtime, "#line 1 \"input.cl\"\n",
                       respelled, NULL);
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
