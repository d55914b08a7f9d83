// Sums the timestamps of launches; see timestamps.h.
#include "strict/timestamps.h"

#include "base/layer.h"
#include "strict/counters.h"

enum { MOST_UNREAD = 256 };

static struct {
    GMutex lock;
    GQueue unread;
    cl_ulong sum, first_start, last_end;
} seen = {.first_start = CL_ULONG_MAX};

static void read_oldest(void)
{
    cl_event launch = g_queue_pop_head(&seen.unread);
    cl_ulong start, end;
    if (!below.clGetEventProfilingInfo(launch, CL_PROFILING_COMMAND_START, sizeof start, &start,
                                       NULL) &&
        !below.clGetEventProfilingInfo(launch, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL)) {
        seen.sum += end - start;
        seen.first_start = MIN(seen.first_start, start);
        seen.last_end = MAX(seen.last_end, end);
    }
    below.clReleaseEvent(launch);
}

static bool oldest_has_ended(void)
{
    cl_int status = CL_COMPLETE;
    below.clGetEventInfo(g_queue_peek_head(&seen.unread), CL_EVENT_COMMAND_EXECUTION_STATUS,
                         sizeof status, &status, NULL);
    return status <= CL_COMPLETE;
}

void timestamps_watch(cl_event launch)
{
    below.clRetainEvent(launch);
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&seen.lock);
    g_queue_push_tail(&seen.unread, launch);
    while (seen.unread.length > MOST_UNREAD && oldest_has_ended())
        read_oldest();
}

void timestamps_collect(void)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&seen.lock);
    while (seen.unread.length > 0)
        read_oldest();
    LOCKED;
    count(COUNTER_kernel_nanoseconds, seen.sum, NULL);
    count(COUNTER_kernel_span_nanoseconds, seen.last_end - MIN(seen.first_start, seen.last_end),
          NULL);
    seen.sum = seen.last_end = 0;
    seen.first_start = CL_ULONG_MAX;
}
