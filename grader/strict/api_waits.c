// Flushes, the host's waits, markers and barriers.
#include "strict/counters.h"
#include "strict/enqueue.h"
#include "strict/install.h"
#include "strict/structure.h"

static cl_int flush(cl_command_queue handle)
{
    struct call call = call_start("clFlush");
    {
        LOCKED;
        queue_flush(object_use(&call, handle, OBJECT_QUEUE));
        count(COUNTER_flushes, 1, call_site(&call));
    }
    FORWARD(&call, below.clFlush(handle));
    return call_end(&call);
}

static cl_int finish(cl_command_queue handle)
{
    struct call call = call_start("clFinish");
    struct queue *queue;
    uint64_t newest;
    {
        LOCKED;
        queue = object_pin(object_use(&call, handle, OBJECT_QUEUE));
        queue_flush(queue);
        newest = newest_command_id();
    }
    FORWARD(&call, below.clFinish(handle));
    {
        LOCKED;
        if (queue && !call.error) {
            queue_retire(queue, newest, BY_WAITING, call_site(&call));
            structure_wait(call.site);
        }
        object_unpin(queue);
    }
    return call_end(&call);
}

// The commands of the events, pinned. Their queues count as flushed.
static GPtrArray *awaited_commands(struct call *call, cl_uint count, const cl_event *events)
{
    LOCKED;
    GPtrArray *const commands = g_ptr_array_new_with_free_func(command_unpin);
    for (cl_uint i = 0; events && i < count; i++) {
        const struct event *const event = object_use(call, events[i], OBJECT_EVENT);
        if (event) {
            g_ptr_array_add(commands, command_pin(event->command));
            queue_flush(event->command->queue);
        }
    }
    if (!count || !events)
        call_explain(call, "the list of events is empty");
    return commands;
}

// Takes `commands`.
static void end_wait(struct call *call, GPtrArray *commands)
{
    LOCKED;
    const bool some_failed = call->error == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    const bool has_waited = !call->error || some_failed;
    for (guint i = 0; has_waited && i < commands->len; i++) {
        struct command *const command = commands->pdata[i];
        command_retire(command, some_failed ? BY_ASSUMPTION : BY_WAITING, call_site(call));
        if (command->failed) {
            call_refuse(call, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
            call_explain(call, "the grader made a command fail, to see that the program notices");
        }
    }
    if (has_waited)
        structure_wait(call_site(call));
    g_ptr_array_unref(commands);
}

static cl_int wait_for_events(cl_uint count, const cl_event *events)
{
    struct call call = call_start("clWaitForEvents");
    GPtrArray *const commands = awaited_commands(&call, count, events);
    FORWARD(&call, below.clWaitForEvents(count, events));
    end_wait(&call, commands);
    return call_end(&call);
}

// With no wait list, a marker or a barrier follows its whole queue. Only a barrier holds back.
static struct enqueue start_marker(const char *name, bool is_barrier, cl_command_queue queue,
                                   WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start(name, COMMAND_MARKER, queue, WAITS);
    it.command->follows_all |= wait_count == 0;
    it.command->holds_back |= is_barrier;
    return it;
}

static cl_int marker_with_list(cl_command_queue queue, WAIT_PARAMETERS)
{
    struct enqueue it = start_marker("clEnqueueMarkerWithWaitList", false, queue, WAITS);
    FORWARD(&it.call, below.clEnqueueMarkerWithWaitList(queue, FORWARDED_WAITS(&it)));
    return enqueue_end(&it);
}

static cl_int barrier_with_list(cl_command_queue queue, WAIT_PARAMETERS)
{
    struct enqueue it = start_marker("clEnqueueBarrierWithWaitList", true, queue, WAITS);
    FORWARD(&it.call, below.clEnqueueBarrierWithWaitList(queue, FORWARDED_WAITS(&it)));
    return enqueue_end(&it);
}

static cl_int marker(cl_command_queue queue, cl_event *event)
{
    struct enqueue it = start_marker("clEnqueueMarker", false, queue, 0, NULL, event);
    FORWARD(&it.call, below.clEnqueueMarker(queue, enqueue_event(&it)));
    return enqueue_end(&it);
}

static cl_int barrier(cl_command_queue queue)
{
    struct enqueue it = start_marker("clEnqueueBarrier", true, queue, 0, NULL, NULL);
    FORWARD(&it.call, below.clEnqueueBarrier(queue));
    return enqueue_end(&it);
}

static cl_int barrier_on_events(cl_command_queue queue, cl_uint count, const cl_event *events)
{
    struct enqueue it = start_marker("clEnqueueWaitForEvents", true, queue, count, events, NULL);
    FORWARD(&it.call, below.clEnqueueWaitForEvents(queue, count, events));
    return enqueue_end(&it);
}

void install_waits(cl_icd_dispatch *table)
{
    table->clFlush = flush;
    table->clFinish = finish;
    table->clWaitForEvents = wait_for_events;
    table->clEnqueueMarkerWithWaitList = marker_with_list;
    table->clEnqueueBarrierWithWaitList = barrier_with_list;
    table->clEnqueueMarker = marker;
    table->clEnqueueBarrier = barrier;
    table->clEnqueueWaitForEvents = barrier_on_events;
}
