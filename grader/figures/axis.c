// Scales and ticks; see axis.h.
#include "figures/axis.h"

#include <math.h>

enum { USUAL_STEPS = 5 };

double axis_position(const struct axis *axis, double value)
{
    const double share = axis->most <= axis->least ? 0.5
                         : axis->logarithmic
                             ? log(value / axis->least) / log(axis->most / axis->least)
                             : (value - axis->least) / (axis->most - axis->least);
    return axis->from + share * (axis->to - axis->from);
}

// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
static double round_step(double rough)
{
    const double power = pow(10, floor(log10(rough)));
    return power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
}

size_t axis_round(struct axis *axis, double ticks[MOST_TICKS])
{
    const double first = axis->logarithmic ? floor(log10(axis->least)) : 0;
    const double last = axis->logarithmic ? ceil(log10(axis->most)) : axis->most;
    const double span = last > first ? last - first : 1;
    const double step =
        axis->logarithmic ? ceil(span / (MOST_TICKS - 1)) : round_step(span / USUAL_STEPS);
    const size_t count = (size_t)fmin(ceil(span / step) + 1, MOST_TICKS);
    for (size_t i = 0; i < count; i++) {
        const double tick = first + (double)i * step;
        axis->most = ticks[i] = axis->logarithmic ? pow(10, tick) : tick;
        if (i == 0)
            axis->least = ticks[i];
    }
    return count;
}
