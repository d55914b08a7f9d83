// Tests that a wrong output's pattern is put into the right words.
#include "grade/compare.h"

#include <math.h>

#include "base/suite.h"
#include "poison.h"

enum { WIDTH = 20, HEIGHT = 10, COUNT = WIDTH * HEIGHT };

static float expected[COUNT], actual[COUNT];

static struct judge all_right(size_t height, struct handoff *handoff)
{
    for (int i = 0; i < COUNT; i++)
        expected[i] = actual[i] = (float)i;
    handoff->array_count = 1;
    return (struct judge){
        .handoff = handoff,
        .arrays =
            {{.shape = {.name = "out", .width = COUNT / height, .height = height, .channels = 1},
              .count = COUNT,
              .compared = COUNT,
              .expected = expected,
              .actual = actual}},
    };
}

// Whether the message, or one of the notes, holds `words`.
static bool says(const struct judge *judge, const char *words)
{
    const struct problem_array *const array = first_wrong_array(judge);
    if (!array)
        return false;
    struct finding *const finding = describe_difference(array);
    bool found = strstr(finding->message, words) != NULL;
    for (guint i = 0; i < finding->notes->len; i++)
        found |= strstr(finding->notes->pdata[i], words) != NULL;
    finding_free(finding);
    return found;
}

static void sees_an_unwritten_tail(void)
{
    const struct judge judge = all_right(1, &(struct handoff){0});
    CU_ASSERT_PTR_NULL(first_wrong_array(&judge));
    poison_fill(actual + 192, 8 * sizeof *actual);
    CU_ASSERT(says(&judge, "8 of the 200 elements of out are never written: the last 8 elements "
                           "(the tail, from 192 on)"));
    poison_fill(actual, sizeof actual);
    CU_ASSERT(says(&judge, "all 200 elements of out are never written"));
}

static void sees_edges(void)
{
    const struct judge judge = all_right(HEIGHT, &(struct handoff){0});
    for (int y = 0; y < HEIGHT; y++)
        actual[y * WIDTH + WIDTH - 1] = -1;
    CU_ASSERT(says(&judge, "are wrong: the last column"));
    CU_ASSERT(says(&judge, "out[0][19] is -1, and should be 19"));
    for (int x = 0; x < 2 * WIDTH; x++)
        actual[x] = -1;
    CU_ASSERT(says(&judge, ": the first 2 rows and the last column"));
}

static void sees_strides_and_shifts(void)
{
    const struct judge judge = all_right(1, &(struct handoff){0});
    for (int i = 63; i < COUNT; i += 32)
        actual[i] = -1;
    CU_ASSERT(says(&judge, "a multiple of 32 apart, from element 63"));
    for (int i = 0; i < COUNT; i++)
        actual[i] = (float)i - 1;
    CU_ASSERT(says(&judge, "element i holds what belongs in element i-1"));
}

static void sees_one_wrong_channel(void)
{
    struct judge judge = all_right(1, &(struct handoff){0});
    judge.arrays[0].shape.width = COUNT / 2;
    judge.arrays[0].shape.channels = 2;
    for (int i = 1; i < COUNT; i += 2)
        actual[i] = -1;
    CU_ASSERT(says(&judge, "each is element 1 of its cell"));
}

static void keeps_to_tolerances(void)
{
    float tolerances[COUNT] = {[5] = 0.5F, [6] = INFINITY};
    struct judge judge = all_right(1, &(struct handoff){0});
    judge.arrays[0].tolerances = tolerances;
    actual[0] = -0.0F;
    actual[5] = 5.4F;
    expected[7] = actual[7] = INFINITY;
    CU_ASSERT_PTR_NULL(first_wrong_array(&judge));
    actual[6] = NAN;
    CU_ASSERT(says(&judge, "out[6] is nan"));
    judge.arrays[0].compared = 6;
    CU_ASSERT_PTR_NULL(first_wrong_array(&judge));
    actual[5] = 5.6F;
    CU_ASSERT(says(&judge, "1 of the 6 elements"));
}

TEST_SUITE("compare", TEST(sees_an_unwritten_tail), TEST(sees_edges), TEST(sees_strides_and_shifts),
           TEST(sees_one_wrong_channel), TEST(keeps_to_tolerances))
