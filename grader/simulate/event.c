// Answers queries on launches' events; see event.h.
#include "simulate/event.h"

#include "simulate/simulate.h"

// An entry outlives its event, until another native kernel's event has the same address. That
// needs no count of references, and the driver's reuse of memory bounds the table.
static struct {
    GMutex lock;
    GHashTable *outcomes; // cl_event -> struct outcome
} events;

struct outcome *outcome_new(cl_command_type type)
{
    struct outcome *const outcome = g_atomic_rc_box_new0(struct outcome);
    outcome->type = type;
    outcome->footprint = g_atomic_rc_box_new0(struct footprint);
    return outcome;
}

static void outcome_clear(void *outcome)
{
    footprint_release(((struct outcome *)outcome)->footprint);
}

void outcome_release(void *outcome)
{
    g_atomic_rc_box_release_full(outcome, outcome_clear);
}

void event_disguise(cl_event event, struct outcome *outcome)
{
    HOLD(&events.lock);
    g_hash_table_insert(events.outcomes, event, g_atomic_rc_box_acquire(outcome));
}

// Null unless the event is a launch's.
static const struct outcome *outcome_of(cl_event event)
{
    cl_command_type type = 0;
    below.clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    HOLD(&events.lock);
    return type == CL_COMMAND_NATIVE_KERNEL ? g_hash_table_lookup(events.outcomes, event) : NULL;
}

static cl_int get_info(cl_event event, cl_event_info name, QUERY_PARAMETERS)
{
    const struct outcome *const outcome = outcome_of(event);
    if (outcome && name == EVENT_FOOTPRINT)
        return ANSWER(struct footprint *, g_atomic_rc_box_acquire(outcome->footprint));
    if (outcome && name == CL_EVENT_COMMAND_TYPE)
        return ANSWER(cl_command_type, outcome->type);
    if (outcome && name == CL_EVENT_COMMAND_EXECUTION_STATUS && outcome->status < 0)
        return ANSWER(cl_int, outcome->status);
    return below.clGetEventInfo(event, name, QUERY);
}

static cl_int get_profile(cl_event event, cl_profiling_info name, QUERY_PARAMETERS)
{
    const struct outcome *const outcome = outcome_of(event);
    const bool early = name == CL_PROFILING_COMMAND_QUEUED || name == CL_PROFILING_COMMAND_SUBMIT ||
                       name == CL_PROFILING_COMMAND_START;
    cl_ulong time, start;
    if (!outcome || !early ||
        below.clGetEventProfilingInfo(event, name, sizeof time, &time, NULL) != CL_SUCCESS ||
        below.clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start,
                                      NULL))
        return below.clGetEventProfilingInfo(event, name, QUERY);
    return ANSWER(cl_ulong, MIN(time, start - outcome->nanoseconds));
}

static cl_int enqueue_native(cl_command_queue queue, void(CL_CALLBACK *function)(void *),
                             void *arguments, size_t size, cl_uint memory_count,
                             const cl_mem *memories, const void **places, cl_uint wait_count,
                             const cl_event *waits, cl_event *event)
{
    const cl_int error = below.clEnqueueNativeKernel(queue, function, arguments, size, memory_count,
                                                     memories, places, wait_count, waits, event);
    HOLD(&events.lock);
    if (error == CL_SUCCESS && event)
        g_hash_table_remove(events.outcomes, *event);
    return error;
}

void event_install(cl_icd_dispatch *table)
{
    events.outcomes = g_hash_table_new_full(NULL, NULL, NULL, outcome_release);
    table->clGetEventInfo = get_info;
    table->clGetEventProfilingInfo = get_profile;
    table->clEnqueueNativeKernel = enqueue_native;
}
