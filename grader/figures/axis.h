// An axis: where values fall, and which deserve a tick.
#ifndef FENCELINE_AXIS_H
#define FENCELINE_AXIS_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_TICKS = 8 };

struct axis {
    double least, most; // values
    double from, to;    // their positions
    bool logarithmic;
};

double axis_position(const struct axis *axis, double value);

// Widens the axis to round values, from zero unless it is logarithmic. Gives how many ticks.
size_t axis_round(struct axis *axis, double ticks[MOST_TICKS]);

#endif
