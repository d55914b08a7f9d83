// Tests of lab.ini's arithmetic.
#include "labs/formula.h"

#include <glib.h>

#include "base/suite.h"

static bool only_n(void *context, const char *name, double *value)
{
    *value = *(const double *)context;
    return g_str_equal(name, "n");
}

static double value_of(const char *text)
{
    double n = 1000;
    double value;
    g_autofree char *mistake = formula_value(text, &(struct names){only_n, &n}, &value);
    CU_ASSERT_PTR_NULL(mistake);
    return value;
}

static void follows_precedence(void)
{
    CU_ASSERT_EQUAL(value_of("1 + 2 * 3 ^ 2"), 19);
    CU_ASSERT_EQUAL(value_of("2^3^2"), 512);
    CU_ASSERT_EQUAL(value_of("-2^2"), -4);
    CU_ASSERT_EQUAL(value_of("n - 100 - 10 "), 890);
    CU_ASSERT_EQUAL(value_of("n / 10 / (2 + 3)"), 20);
    CU_ASSERT_EQUAL(value_of("ceil(log2(n)) + max(1, min(n, 2.5))"), 12.5);
}

static void compares(void)
{
    struct comparison outcome;
    CU_ASSERT_PTR_NULL(formula_compare("3 <= 2 * 2", NULL, &outcome));
    CU_ASSERT(outcome.holds && outcome.left == 3 && outcome.right == 4 &&
              outcome.relation == AT_MOST);
    CU_ASSERT(!formula_compare("3 >= 4", NULL, &outcome) && !outcome.holds);
    CU_ASSERT(!formula_compare("0 / 0 <= 1", NULL, &outcome) && !outcome.holds);
    CU_ASSERT(!formula_compare("4 == 4", NULL, &outcome) && outcome.holds);
}

static void names_the_mistake(void)
{
    const char *const pairs[][2] = {
        {"m <= 1", "'m' is neither"},    {"1 < 2", "expected <=, >= or =="},
        {"(1 <= 2", "expected ')'"},     {"1 <= 2 3", "an operator"},
        {"1 <=", "at the end"},          {"sin(1) <= 1", "no function 'sin'"},
        {"min(1) <= 1", "expected ','"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        struct comparison outcome;
        g_autofree char *mistake = formula_compare(pairs[i][0], NULL, &outcome);
        CU_ASSERT(mistake && strstr(mistake, pairs[i][1]));
    }
}

TEST_SUITE("formula", TEST(follows_precedence), TEST(compares), TEST(names_the_mistake))
