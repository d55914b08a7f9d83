// The start and end of every call, failed calls and staged failures; see call.h.
#include "strict/call.h"

#include <string.h>

#include "cl_names.h"
#include "strict/counters.h"

// Programs probe devices with queries that they expect to fail, some of them by the hundred.
enum { MOST_FAILED_QUERIES = 4 };

static struct {
    char *_Atomic name;
    unsigned spared; // calls of that name that are still to succeed first
    bool has_struck;
} staged;

void fault_disarm(void)
{
    g_free(staged.name);
    staged.name = NULL;
}

void fault_stage(const char *fault)
{
    fault_disarm();
    const char *const turn = fault ? strchr(fault, ':') : NULL;
    staged.spared = turn ? MAX(g_ascii_strtoull(turn + 1, NULL, 10), 1) - 1 : 0;
    staged.name = fault && *fault ? g_strndup(fault, strcspn(fault, ":")) : NULL;
    staged.has_struck = false;
}

bool fault_strikes(const char *name)
{
    if (g_strcmp0(staged.name, name) != 0)
        return false;
    if (staged.spared > 0) {
        staged.spared--;
        return false;
    }
    fault_disarm();
    count(COUNTER_faults_staged, 1, NULL);
    return staged.has_struck = true;
}

bool fault_has_struck(void)
{
    return staged.has_struck;
}

struct call call_start(const char *name)
{
    struct call call = {.name = name};
    if (!staged.name)
        return call;
    LOCKED;
    if (fault_strikes(name)) {
        const bool allocates = strstr(name, "CreateBuffer") || strstr(name, "CreateImage");
        call.error = allocates ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_OUT_OF_RESOURCES;
        call_explain(&call, "the grader made this call fail, to see that the program notices");
    }
    return call;
}

const struct site *call_site(struct call *call)
{
    if (!call->site)
        call->site = site_here(call->name);
    return call->site;
}

void call_refuse(struct call *call, cl_int error)
{
    if (!call->error)
        call->error = error;
}

void call_refuse_reported(struct call *call, cl_int error)
{
    call_refuse(call, error);
    call->reported = true;
}

void call_explain(struct call *call, const char *format, ...)
{
    if (call->explanation)
        return;
    va_list arguments;
    va_start(arguments, format);
    call->explanation = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

void call_uses(struct call *call, const void *handle, enum object_kind kind)
{
    LOCKED;
    object_use(call, handle, kind);
}

static void report_failure(struct call *call)
{
    static unsigned failed_queries;
    const bool probes = g_str_has_prefix(call->name, "clGet") && !strstr(call->name, "Event");
    LOCKED;
    if (probes && failed_queries++ >= MOST_FAILED_QUERIES)
        return;
    if (!report_is_new("api-error", call_site(call)))
        return;
    const char *const error = cl_error_name(call->error);
    json_t *const finding = news_finding("api-error", "%s failed with %s", call->name, error);
    news_severity(finding, "cause");
    report_mark(finding, call->site, "called here");
    if (call->explanation)
        news_note(finding, "%s", call->explanation);
    news_fact(finding, "call", json_string(call->name));
    news_fact(finding, "error", json_string(error));
    news_send(finding);
}

cl_int call_end(struct call *call)
{
    if (call->error && !call->reported)
        report_failure(call);
    g_clear_pointer(&call->explanation, g_free);
    return call->error;
}

void *call_end_create(struct call *call, void *made, cl_int *error)
{
    call_end(call);
    if (error)
        *error = call->error;
    return made;
}
