// Composes the news of protocol.h, for the layers and the simulator:
//
//     json_t *finding = news_finding("map-expired", "%s is used after its unmap", name);
//     news_mark(finding, news_host_mark(&here, "written here"));
//     news_send(finding);
#ifndef FENCELINE_NEWS_H
#define FENCELINE_NEWS_H

#include "base/wire.h"
#include "stack.h"

// News goes to the socket that REPORT_FD_VARIABLE names, unless this gives another.
void news_use(int fd);

// Whether a grader is listening. Without one, news is dropped.
bool news_wanted(void);

// Sends `news` and takes its reference.
void news_send(json_t *news);

// How many findings of severity "error" have been sent.
unsigned news_error_count(void);

void news_notice(const char *format, ...) G_GNUC_PRINTF(1, 2);
void news_trouble(const char *message, const char *fix);

// A finding of severity "error", to complete and send.
json_t *news_finding(const char *code, const char *format, ...) G_GNUC_PRINTF(2, 3);
void news_severity(json_t *finding, const char *severity);
void news_note(json_t *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);

// These two take the reference of their last argument.
void news_fact(json_t *finding, const char *name, json_t *value);
void news_mark(json_t *finding, json_t *mark);

json_t *news_stack(const struct stack *stack);
json_t *news_host_mark(const struct stack *stack, const char *format, ...) G_GNUC_PRINTF(2, 3);
json_t *news_kernel_mark(const char *program, unsigned line, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// The id by which marks name a program, for g_free: a hash of its source. A layer that rewrites a
// source starts it with IDENTITY_COMMENT, the original's id and a newline, so that the id is kept.
#define IDENTITY_COMMENT "// fenceline-source "
char *source_identity(const char *source);

#endif
