// The limits on inspection in `fenceline check`; see allowance.h.
#include "simulate/allowance.h"

#include "simulate/simulate.h"

// Macros, so that the messages can quote them.
#define WHOLE_ITEMS 65536
#define MOST_MEBIBYTES 256
#define LAUNCH_SECONDS 5
#define TOTAL_SECONDS 20

enum { SAMPLE_ITEMS = 2048, SAMPLES_PER_KERNEL = 3, LATE_SECONDS = 1 };

static int64_t spent;

void allowance_spend(int64_t microseconds)
{
    spent += microseconds;
}

// Null if the launch may be inspected whole.
static const char *limit_passed(size_t items, const struct history *history)
{
    if (items > WHOLE_ITEMS)
        return "it has over " G_STRINGIFY(WHOLE_ITEMS) " work-items";
    if (history->too_slow)
        return "it takes over " G_STRINGIFY(LAUNCH_SECONDS) " seconds to simulate";
    if (spent > TOTAL_SECONDS * G_TIME_SPAN_SECOND)
        return "the program has used its " G_STRINGIFY(TOTAL_SECONDS) " seconds of simulation";
    return NULL;
}

struct allowance allowance_for(size_t items, size_t bytes, const struct history *history)
{
    if (grading_lab())
        return (struct allowance){.extent = INSPECT_WHOLE};
    if (bytes > MOST_MEBIBYTES << 20)
        return (struct allowance){
            INSPECT_NOTHING, .why = "its arguments hold over " G_STRINGIFY(MOST_MEBIBYTES) " MiB"};
    const char *const why = limit_passed(items, history);
    if (!why)
        return (struct allowance){INSPECT_WHOLE, .patience = LAUNCH_SECONDS * G_TIME_SPAN_SECOND};
    // Once the time is spent, only a kernel that has had no look at all gets a brief one.
    const bool late = spent > TOTAL_SECONDS * G_TIME_SPAN_SECOND;
    if (history->too_slow || history->samples >= SAMPLES_PER_KERNEL || (late && history->inspected))
        return (struct allowance){INSPECT_NOTHING, .why = why};
    return (struct allowance){INSPECT_SAMPLE, SAMPLE_ITEMS,
                              (late ? LATE_SECONDS : LAUNCH_SECONDS) * G_TIME_SPAN_SECOND, why};
}
