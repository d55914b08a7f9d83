// Events: user events, callbacks, and what a query may tell.
#include "cl_names.h"
#include "strict/counters.h"
#include "strict/enqueue.h"
#include "strict/install.h"

enum {
    // A program may look at an unflushed command in passing. Asking again and again is waiting.
    UNFLUSHED_POLLS = 100,
    UNFLUSHED_POLLS_IN_LAB = 2,
    // In a lab no command is quicker than this many polls, so a polling loop always goes round.
    SLOWED_POLLS = 8,
    FAILED_POLLS = 1000,
    STAGED_STATUS = CL_OUT_OF_RESOURCES,
};

static cl_event create_user_event(cl_context context, cl_int *error)
{
    struct call call = call_start("clCreateUserEvent");
    call_uses(&call, context, OBJECT_CONTEXT);
    cl_event event = FORWARD_CREATE(&call, below.clCreateUserEvent(context, &call.error));
    if (event) {
        LOCKED;
        struct command *const command = command_new(COMMAND_USER, NULL, call_site(&call));
        command_submit(command);
        event_add(event, command, object_find(context, OBJECT_CONTEXT));
        command_unpin(command);
    }
    return call_end_create(&call, event, error);
}

static cl_int set_user_event(cl_event handle, cl_int status)
{
    struct call call = call_start("clSetUserEventStatus");
    {
        LOCKED;
        const struct event *const event = object_use(&call, handle, OBJECT_EVENT);
        if (event && !call.error && event->command->class == COMMAND_USER && status <= CL_COMPLETE)
            command_retire(event->command, BY_ASSUMPTION, NULL);
    }
    FORWARD(&call, below.clSetUserEventStatus(handle, status));
    return call_end(&call);
}

struct callback {
    void(CL_CALLBACK *function)(cl_event, cl_int, void *);
    void *data;
    cl_int awaited;
    struct event *event; // kept alive for the function's use; or null
};

static void callback_free(struct callback *callback)
{
    LOCKED;
    if (callback->event)
        object_undepend(&callback->event->object);
    g_free(callback);
}

static void CL_CALLBACK on_status(cl_event handle, cl_int status, void *data)
{
    struct callback *const callback = data;
    if (callback->event) {
        LOCKED;
        struct command *const command = callback->event->command;
        callback->event->was_called_back = true;
        if (callback->awaited == CL_COMPLETE) {
            command_retire(command, status == CL_COMPLETE ? BY_CALLBACK : BY_ASSUMPTION, NULL);
            status = command->failed ? STAGED_STATUS : status;
        }
    }
    callback->function(handle, status, callback->data);
    callback_free(callback);
}

static cl_int set_callback(cl_event handle, cl_int awaited,
                           void(CL_CALLBACK *function)(cl_event, cl_int, void *), void *data)
{
    struct call call = call_start("clSetEventCallback");
    struct callback *const callback = g_new(struct callback, 1);
    {
        LOCKED;
        *callback =
            (struct callback){function, data, awaited, object_use(&call, handle, OBJECT_EVENT)};
        if (callback->event)
            object_depend(&callback->event->object);
        count(COUNTER_callbacks, 1, call_site(&call));
    }
    FORWARD(&call,
            below.clSetEventCallback(handle, awaited, function ? on_status : NULL, callback));
    if (call.error)
        callback_free(callback);
    return call_end(&call);
}

// Whether the least forgiving driver would still be holding the command back.
static bool is_unflushed(const struct event *event)
{
    const struct command *const command = event->command;
    return command->queue && command->id > command->queue->flushed && command->admitted &&
           !command->finished && !event->was_called_back;
}

// True if the program is waiting for the command, and the queue should be flushed for it.
static bool poll_unflushed(struct call *call, struct event *event)
{
    if (++event->unflushed_polls < (in_lab() ? UNFLUSHED_POLLS_IN_LAB : UNFLUSHED_POLLS))
        return false;
    queue_flush(event->command->queue);
    if (!report_is_new("poll-unflushed", call_site(call)))
        return true;
    json_t *const finding =
        news_finding("poll-unflushed", "the host polls a command whose queue was not flushed");
    report_mark(finding, call->site, "polled here");
    report_mark(finding, event->command->site, "this command may never be sent to the device");
    news_note(finding, "call clFlush on the queue before the first poll");
    news_send(finding);
    return true;
}

static bool is_slowed(struct event *event)
{
    return in_lab() && event->command->queue && !event->command->finished &&
           !event->was_called_back && ++event->slowed_polls <= SLOWED_POLLS;
}

// A loop that ends only on CL_COMPLETE would poll a failed command for ever. It is told apart from
// a loop that is waiting for others, by `era`, which moves on whenever one is seen still to run.
static cl_int poll_failed(struct call *call, struct event *event, cl_int status, uint64_t era)
{
    if (event->failed_polls_era != era && event->failed_polls < FAILED_POLLS)
        event->failed_polls = 0;
    event->failed_polls_era = era;
    if (++event->failed_polls < FAILED_POLLS)
        return status;
    if (report_is_new("status-ignored", call_site(call))) {
        json_t *const finding =
            news_finding("status-ignored", "the host goes on polling a command that ended with %s",
                         cl_error_name(status));
        report_mark(finding, call->site, "polled here");
        report_mark(finding, event->command->site, "this command failed");
        news_note(finding, "a negative status is final: it never becomes CL_COMPLETE");
        if (event->command->failed)
            news_note(finding, "the grader made it fail, to see that the program notices");
        news_send(finding);
    }
    return event->command->failed ? CL_COMPLETE : status; // a staged failure must not hang the lab
}

// The status to show for the driver's. Sets `*flush` if the layer must flush that queue.
static cl_int poll(struct call *call, struct event *event, cl_int status, const void **flush)
{
    static uint64_t era;
    struct command *const command = event->command;
    if (!command->retired && command->queue)
        count(COUNTER_polls, 1, NULL);
    if (status >= CL_COMPLETE && is_unflushed(event)) {
        *flush = poll_unflushed(call, event) ? command->queue->object.handle : NULL;
        status = CL_QUEUED;
    }
    if (status == CL_COMPLETE && is_slowed(event))
        status = CL_RUNNING;
    if (status == CL_COMPLETE && !command->finished)
        command_polled(command, call_site(call));
    if (status == CL_COMPLETE && command->failed)
        status = STAGED_STATUS;
    era += status > CL_COMPLETE;
    return status < 0 ? poll_failed(call, event, status, era) : status;
}

static cl_int get_event_info(cl_event handle, cl_event_info name, size_t capacity, void *value,
                             size_t *size)
{
    struct call call = call_start("clGetEventInfo");
    const void *flush = NULL;
    call_uses(&call, handle, OBJECT_EVENT);
    FORWARD(&call, below.clGetEventInfo(handle, name, capacity, value, size));
    if (!call.error && value) {
        LOCKED;
        struct event *const event = object_find(handle, OBJECT_EVENT);
        if (event && name == CL_EVENT_COMMAND_TYPE && event->type)
            memcpy(value, &event->type, sizeof event->type);
        if (event && name == CL_EVENT_COMMAND_EXECUTION_STATUS) {
            cl_int status;
            memcpy(&status, value, sizeof status);
            status = poll(&call, event, status, &flush);
            memcpy(value, &status, sizeof status);
        }
    }
    if (flush)
        below.clFlush((cl_command_queue)flush);
    return call_end(&call);
}

// In a lab, asking for timestamps too soon fails every time, rather than when the device is slow.
static void check_timed_early(struct call *call, struct event *event)
{
    if (!in_lab() || event->command->finished || event->was_timed_early)
        return;
    event->was_timed_early = true;
    call_refuse(call, CL_PROFILING_INFO_NOT_AVAILABLE);
    call_explain(call, "the host has not waited for the command, so it may not have run yet");
}

static cl_int get_profiling_info(cl_event handle, cl_profiling_info name, size_t capacity,
                                 void *value, size_t *size)
{
    struct call call = call_start("clGetEventProfilingInfo");
    {
        LOCKED;
        struct event *const event = object_use(&call, handle, OBJECT_EVENT);
        if (event)
            check_timed_early(&call, event);
    }
    FORWARD(&call, below.clGetEventProfilingInfo(handle, name, capacity, value, size));
    if (call.error == CL_PROFILING_INFO_NOT_AVAILABLE)
        call_explain(&call, "timestamps need a complete command, on a queue with "
                            "CL_QUEUE_PROFILING_ENABLE");
    if (!call.error && value) {
        LOCKED;
        count(COUNTER_profiling_queries, 1, NULL);
    }
    return call_end(&call);
}

void install_events(cl_icd_dispatch *table)
{
    table->clCreateUserEvent = create_user_event;
    table->clSetUserEventStatus = set_user_event;
    table->clSetEventCallback = set_callback;
    table->clGetEventInfo = get_event_info;
    table->clGetEventProfilingInfo = get_profiling_info;
}
