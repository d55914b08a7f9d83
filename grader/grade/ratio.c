// The statistics of the time stage; see ratio.h.
#include "grade/ratio.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ENOUGH_PAIRS = 24 };

enum ratio_verdict ratio_verdict(const struct pairs *pairs, double limit)
{
    int lead = 0;
    for (unsigned i = 0; i < pairs->count; i++)
        lead += pairs->learner[i] <= limit * pairs->baseline[i] ? 1 : -1;
    return lead >= RATIO_LEAD ? RATIO_UNDER : lead <= -RATIO_LEAD ? RATIO_OVER : RATIO_UNCLEAR;
}

// The least that an undisturbed baseline is taken to need. A driver's threads can crowd onto one core
// several times running, so the quickest of a few runs may still be twice too slow.
static double least_baseline(const struct pairs *pairs)
{
    double quickest = INFINITY;
    for (unsigned i = 0; i < pairs->count; i++)
        quickest = fmin(quickest, pairs->baseline[i]);
    return pairs->count < ENOUGH_PAIRS ? quickest / 2 : quickest;
}

struct pairs ratio_voters(const struct pairs *pairs, double limit)
{
    const double least = least_baseline(pairs);
    struct pairs voters = {0};
    for (unsigned i = 0; i < pairs->count; i++) {
        const double learner = pairs->learner[i];
        const double baseline = pairs->baseline[i];
        if (learner <= limit * fmax(least, baseline - pairs->baseline_delay[i]) ||
            learner - pairs->learner_delay[i] > limit * baseline) {
            voters.learner[voters.count] = learner;
            voters.baseline[voters.count++] = baseline;
        }
    }
    return voters;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, unsigned count)
{
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

struct pairs ratio_charge(const struct pairs *pairs, const double *extra)
{
    double sorted[MOST_PAIRS];
    memcpy(sorted, extra, pairs->count * sizeof *extra);
    const double charge = pairs->count ? median(sorted, pairs->count) : 0;
    struct pairs charged = *pairs;
    for (unsigned i = 0; i < pairs->count; i++)
        charged.learner[i] += charge;
    return charged;
}

// How many values can be dropped from each end, if the true median is to lie between the ends 19
// times in 20. The number below the median is binomial.
static unsigned trimmed(unsigned count)
{
    double chance = pow(0.5, count);
    double tail = chance;
    unsigned dropped = 0;
    for (;; dropped++) {
        chance *= (double)(count - dropped) / (dropped + 1);
        tail += chance;
        if (2 * tail > 0.05)
            return dropped;
    }
}

void ratio_summarise(const struct pairs *pairs, struct timing *timing)
{
    struct pairs sorted = *pairs;
    const unsigned count = pairs->count;
    double ratios[MOST_PAIRS];
    for (unsigned i = 0; i < count; i++)
        ratios[i] = pairs->learner[i] / pairs->baseline[i];
    timing->pairs = count;
    timing->ratio = median(ratios, count);
    timing->low = ratios[trimmed(count)];
    timing->high = ratios[count - 1 - trimmed(count)];
    timing->seconds = median(sorted.learner, count);
    timing->baseline_seconds = median(sorted.baseline, count);
}
