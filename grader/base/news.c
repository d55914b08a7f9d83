// Composes and sends news; see news.h.
#include "base/news.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/protocol.h"

enum { UNKNOWN_FD = -2 };
static atomic_int news_fd = UNKNOWN_FD;
static atomic_uint error_count;

// Sets `text` to a JSON string made from the calling function's printf arguments.
#define FORMAT_TEXT(text, format)                                                                  \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        g_autofree char *formatted = g_strdup_vprintf(format, arguments);                          \
        va_end(arguments);                                                                         \
        (text) = wire_text(formatted);                                                             \
    } while (0)

void news_use(int fd)
{
    news_fd = fd;
}

bool news_wanted(void)
{
    if (news_fd == UNKNOWN_FD) {
        const char *const number = getenv(REPORT_FD_VARIABLE);
        news_fd = number ? atoi(number) : -1;
    }
    return news_fd >= 0;
}

unsigned news_error_count(void)
{
    return error_count;
}

void news_send(json_t *news)
{
    if (g_strcmp0(json_string_value(json_object_get(news, "severity")), "error") == 0)
        error_count++;
    if (news_wanted())
        wire_send(news_fd, news);
    else
        json_decref(news);
}

void news_notice(const char *format, ...)
{
    json_t *message;
    FORMAT_TEXT(message, format);
    news_send(json_pack("{ss so}", "type", "notice", "message", message));
}

void news_trouble(const char *message, const char *fix)
{
    news_send(json_pack("{ss so so}", "type", "trouble", "message", wire_text(message), "fix",
                        wire_text(fix)));
}

json_t *news_finding(const char *code, const char *format, ...)
{
    json_t *message;
    FORMAT_TEXT(message, format);
    return json_pack("{ss ss ss so s[] s[] s{}}", "type", "finding", "code", code, "severity",
                     "error", "message", message, "marks", "notes", "facts");
}

void news_severity(json_t *finding, const char *severity)
{
    json_object_set_new(finding, "severity", json_string(severity));
}

void news_note(json_t *finding, const char *format, ...)
{
    json_t *note;
    FORMAT_TEXT(note, format);
    json_array_append_new(json_object_get(finding, "notes"), note);
}

void news_fact(json_t *finding, const char *name, json_t *value)
{
    json_object_set_new(json_object_get(finding, "facts"), name, value);
}

void news_mark(json_t *finding, json_t *mark)
{
    json_array_append_new(json_object_get(finding, "marks"), mark);
}

json_t *news_stack(const struct stack *stack)
{
    json_t *const frames = json_array();
    for (int i = 0; i < stack->depth; i++) {
        char text[STACK_FRAME_TEXT];
        stack_describe(stack->frames[i], text);
        json_array_append_new(frames, wire_text(text));
    }
    return frames;
}

json_t *news_host_mark(const struct stack *stack, const char *format, ...)
{
    json_t *label;
    FORMAT_TEXT(label, format);
    return json_pack("{so so}", "label", label, "stack", news_stack(stack));
}

json_t *news_kernel_mark(const char *program, unsigned line, const char *format, ...)
{
    json_t *label;
    FORMAT_TEXT(label, format);
    return json_pack("{so ss si}", "label", label, "program", program, "line", (int)line);
}

char *source_identity(const char *source)
{
    if (!g_str_has_prefix(source, IDENTITY_COMMENT))
        return g_compute_checksum_for_string(G_CHECKSUM_SHA256, source, -1);
    const char *const id = source + strlen(IDENTITY_COMMENT);
    return g_strndup(id, strcspn(id, "\n"));
}
