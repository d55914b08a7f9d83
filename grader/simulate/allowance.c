// The limits on inspection in `fenceline check`; see allowance.h. They count work, not time, so
// that a program gets the same findings on a busy machine as on an idle one.
#include "simulate/allowance.h"

#include "simulate/simulate.h"

// Macros, so that the messages can quote them.
#define WHOLE_ITEMS 1048576
#define MOST_MEBIBYTES 256
#define LAUNCH_MILLIONS 300
#define TOTAL_MILLIONS 1000

enum { SAMPLE_ITEMS = 4096, SAMPLES_PER_KERNEL = 3, SAMPLE_MILLIONS = 30 };

// Sending a launch costs about as much as this many instructions, and one more for each byte.
enum { STEPS_PER_LAUNCH = 20000 };

static const uint64_t MILLION = 1000000;
static uint64_t spent;

void allowance_spend(uint64_t steps, size_t bytes)
{
    spent += steps + STEPS_PER_LAUNCH + bytes;
}

static bool is_spent(void)
{
    return spent > TOTAL_MILLIONS * MILLION;
}

static bool is_slow(size_t items, const struct history *history)
{
    return history->slow_items && items >= history->slow_items;
}

// Null if the launch may be inspected whole.
static const char *limit_passed(size_t items, const struct history *history)
{
    if (items > WHOLE_ITEMS)
        return "it has over " G_STRINGIFY(WHOLE_ITEMS) " work-items";
    if (is_slow(items, history))
        return "it runs over " G_STRINGIFY(LAUNCH_MILLIONS) " million instructions";
    if (is_spent())
        return "the program has used its " G_STRINGIFY(
            TOTAL_MILLIONS) " million simulated instructions";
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
        return (struct allowance){INSPECT_WHOLE, .most_steps = LAUNCH_MILLIONS * MILLION};
    // Once all is spent, only a kernel that has had no look at all gets one.
    if (is_slow(items, history) || history->samples >= SAMPLES_PER_KERNEL ||
        (is_spent() && history->inspected))
        return (struct allowance){INSPECT_NOTHING, .why = why};
    return (struct allowance){INSPECT_SAMPLE, SAMPLE_ITEMS, SAMPLE_MILLIONS * MILLION, why};
}
