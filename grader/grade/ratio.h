// Decides from noisy pairs of times whether their ratio is under a limit. Each pair votes, and the
// verdict comes when one side leads by RATIO_LEAD: a sequential sign test. It assumes nothing about
// the noise. If one pair in five votes wrongly, one verdict in 4,000 is wrong.
#ifndef FENCELINE_RATIO_H
#define FENCELINE_RATIO_H

#include "core/result.h"

enum { RATIO_LEAD = 6, MOST_PAIRS = 100 };

struct pairs {
    unsigned count;
    double learner[MOST_PAIRS], baseline[MOST_PAIRS];
    // How much of each time may be the doing of other programs on the machine.
    double learner_delay[MOST_PAIRS], baseline_delay[MOST_PAIRS];
};

enum ratio_verdict { RATIO_UNCLEAR, RATIO_UNDER, RATIO_OVER };

// Sorts `values`, of which there is at least one.
double median(double *values, unsigned count);

enum ratio_verdict ratio_verdict(const struct pairs *pairs, double limit);

// The pairs that would vote the same way without their delays. Load does not fall evenly: it
// stretches every long run, and either misses a short one or multiplies it.
struct pairs ratio_voters(const struct pairs *pairs, double limit);

// `pairs`, with the median of `extra`, which has a value for each pair, added to every time of the
// learner's. The median is 0 unless most pairs have something extra, which noise seldom does.
struct pairs ratio_charge(const struct pairs *pairs, const double *extra);

// Sets the medians and the interval of `timing`, from at least one pair.
void ratio_summarise(const struct pairs *pairs, struct timing *timing);

#endif
