// Tests of the time stage's statistics, on made-up times.
#include "grade/ratio.h"

#include "base/suite.h"

enum { GRADES = 1000 };

// One run in five is disturbed, and takes up to five times as long.
static double noisy(GRand *random, double seconds)
{
    return seconds * g_rand_double_range(random, 0.95, 1.05) *
           (g_rand_int_range(random, 0, 5) == 0 ? g_rand_double_range(random, 1, 5) : 1);
}

static unsigned count_verdicts(double true_ratio, double limit, enum ratio_verdict wanted)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    unsigned count = 0;
    for (int grade = 0; grade < GRADES; grade++) {
        struct pairs pairs = {0};
        for (; pairs.count < MOST_PAIRS && ratio_verdict(&pairs, limit) == RATIO_UNCLEAR;
             pairs.count++) {
            pairs.learner[pairs.count] = noisy(random, true_ratio);
            pairs.baseline[pairs.count] = noisy(random, 1);
        }
        count += ratio_verdict(&pairs, limit) == wanted;
    }
    return count;
}

static void noise_changes_no_verdict(void)
{
    CU_ASSERT_EQUAL(count_verdicts(1, 2, RATIO_UNDER), GRADES);
    CU_ASSERT_EQUAL(count_verdicts(3, 2, RATIO_OVER), GRADES);
}

static void gives_the_median_and_its_interval(void)
{
    struct pairs pairs = {.count = 17};
    for (unsigned i = 0; i < pairs.count; i++) {
        pairs.learner[i] = 2 * (1 + i * 5 % 17);
        pairs.baseline[i] = 2;
    }
    struct timing timing;
    ratio_summarise(&pairs, &timing);
    CU_ASSERT(timing.ratio == 9 && timing.low == 5 &&
              timing.high == 13); // as in tables of the sign test
    CU_ASSERT(timing.seconds == 18 && timing.baseline_seconds == 2);
    CU_ASSERT_EQUAL(ratio_verdict(&pairs, 9), RATIO_UNCLEAR);
}

TEST_SUITE("ratio", TEST(noise_changes_no_verdict), TEST(gives_the_median_and_its_interval))
