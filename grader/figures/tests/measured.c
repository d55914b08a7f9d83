// An experiment whose runs report known times. See commands_test.c.
#include "experiment.h"

// Of every 5 runs, 3 take 2 s; one is quick, and one is an outlier that a mean would follow.
static double pretend(void *data)
{
    static const double seconds[] = {2, 1, 2, 1000, 2};
    return seconds[*(const unsigned *)data % 5];
}

static void advance(void *data)
{
    ++*(unsigned *)data;
}

int main(void)
{
    experiment_open((struct experiment){.title = "Known", .y = "Rate", .unit = "B/s"});
    unsigned runs = 0;
    const double work = (double)experiment_size(1, 10, 10);
    measure_seconds(
        (struct point){.category = "only", .work = work, .prepare = advance, .data = &runs},
        pretend);
    experiment_close();
    return 0;
}
