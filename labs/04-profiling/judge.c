// Lab 04's oracle. The time is marked against the timestamps that the grader read from the same
// launches, so the verdict does not depend on how fast or how busy the machine is.
#include <math.h>

#include "judge.h"
#include "problem.h"

enum { BRIGHTEST = 1 << 16, BYTES_PER_PIXEL = sizeof(cl_ushort) + 2 * sizeof(cl_uint) };

static const double GIGA = 1e9;
static const double ROUNDING = 1e-5; // enough for arithmetic in float

static struct array figure(const char *name, enum element type)
{
    return (struct array){
        .name = name, .type = type, .place = ON_HOST, .width = 1, .from_host = true};
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t n = problem->n = judge_size(judge, "n");
    const size_t count = problem->frame_count = judge_size(judge, "frames");
    cl_ushort *const frames =
        judge_input(judge, &problem->frames,
                    (struct array){.name = "frames", .type = U16, .width = n, .height = count});
    cl_uint *const before = judge_input(judge, &problem->total,
                                        (struct array){.name = "total", .type = U32, .width = n});
    cl_uint *const total = judge_update(judge, "total");
    for (size_t i = 0; i < n; i++)
        total[i] = before[i] = judge_below(judge, BRIGHTEST);
    for (size_t i = 0; i < count * n; i++) {
        frames[i] = judge_below(judge, BRIGHTEST);
        total[i % n] += frames[i];
    }
    cl_ulong *const bytes = judge_output(judge, &problem->bytes, figure("bytes", U64));
    *bytes = count * n * BYTES_PER_PIXEL;
    judge_output(judge, &problem->seconds, figure("seconds", F64));
    judge_output(judge, &problem->bandwidth, figure("bandwidth", F64));
}

static bool is_near(double value, double expected)
{
    return fabs(value - expected) <= ROUNDING * expected;
}

// Takes a figure out of the element-by-element comparison, and gives it.
static double take(struct judge *judge, const char *name)
{
    double *const actual = judge_actual(judge, name);
    const double value = *actual;
    if (!isfinite(value))
        *actual = 0;
    *(double *)judge_expected(judge, name) = *actual;
    return value;
}

static bool bytes_are_right(struct judge *judge, cl_ulong bytes)
{
    const cl_ulong expected = *(const cl_ulong *)judge_expected(judge, "bytes");
    const double pixels = judge_number(judge, "n") * judge_number(judge, "frames");
    if (bytes == expected)
        return true;
    judge_blame(judge, "*problem->bytes");
    judge_reject(judge, "bytes is %llu, or %g for each pixel of each frame; the kernel moves %s",
                 (unsigned long long)bytes, (double)bytes / pixels,
                 bytes < expected ? "more" : "fewer");
    return false;
}

static bool seconds_are_right(struct judge *judge, double seconds)
{
    const double ran = judge_counter(judge, "kernel_nanoseconds") / GIGA;
    if (isnan(ran) || is_near(seconds, ran))
        return true;
    const char *why =
        seconds < ran ? "part of their time is missed" : "something else is timed too";
    if (judge_counter(judge, "profiling_queries") == 0)
        why = "no event's timestamps were read";
    else if (is_near(seconds, judge_counter(judge, "kernel_span_nanoseconds") / GIGA))
        why = "the gaps between them are counted";
    else if (seconds > 0 && is_near(pow(1000, round(log10(seconds / ran) / 3)) * ran, seconds))
        why = "the unit is wrong";
    judge_blame(judge, "*problem->seconds");
    judge_reject(judge, "seconds is %.6g, but the launches ran for %.6g: %s", seconds, ran, why);
    return false;
}

void review(struct judge *judge)
{
    const cl_ulong bytes = *(const cl_ulong *)judge_actual(judge, "bytes");
    const double seconds = take(judge, "seconds");
    const double bandwidth = take(judge, "bandwidth");
    // A coarse timer may see no time pass, and then no bandwidth is right.
    if (!bytes_are_right(judge, bytes) || !seconds_are_right(judge, seconds) || seconds == 0)
        return;
    const double expected = (double)bytes / seconds / GIGA;
    judge_blame(judge, "*problem->bandwidth");
    if (!is_near(bandwidth, expected))
        judge_reject(judge, "bandwidth is %.6g, but your bytes and seconds make %.6g GB/s",
                     bandwidth, expected);
}
