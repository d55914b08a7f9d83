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

// In every pair but each fourth, one of the two runs waits nine times as long as it works.
static enum ratio_verdict verdict_under_load(double true_ratio, double limit, bool learner_waits)
{
    struct pairs pairs = {.count = 40};
    for (unsigned i = 0; i < pairs.count; i++) {
        const double wait = i % 4 ? 9 : 0;
        pairs.learner_delay[i] = learner_waits ? wait * true_ratio : 0;
        pairs.baseline_delay[i] = learner_waits ? 0 : wait;
        pairs.learner[i] = true_ratio + pairs.learner_delay[i];
        pairs.baseline[i] = 1 + pairs.baseline_delay[i];
    }
    const struct pairs voters = ratio_voters(&pairs, limit);
    return ratio_verdict(&voters, limit);
}

static void a_vote_that_load_decides_is_not_counted(void)
{
    CU_ASSERT_EQUAL(verdict_under_load(1, 2, true), RATIO_UNDER);
    CU_ASSERT_EQUAL(verdict_under_load(3, 2, false), RATIO_OVER);
}

static void a_delay_earns_no_mark(void)
{
    struct pairs pairs = {.count = MOST_PAIRS};
    for (unsigned i = 0; i < pairs.count; i++) {
        pairs.learner[i] = pairs.learner_delay[i] = 3;
        pairs.baseline[i] = 1;
    }
    CU_ASSERT_EQUAL(ratio_voters(&pairs, 2).count, 0);
}

TEST_SUITE("ratio", TEST(a_vote_that_load_decides_is_not_counted), TEST(a_delay_earns_no_mark),
           TEST(noise_changes_no_verdict), TEST(gives_the_median_and_its_interval))
