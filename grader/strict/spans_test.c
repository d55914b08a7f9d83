// Compares the set of spans with a byte-by-byte model.
#include "strict/spans.h"

#include "base/suite.h"

enum { SEED = 3, SITES = 3, SPACE = 100, ROUNDS = 5000 };

static const struct site sites[SITES];

static const struct site *site_of(const struct spans *set, size_t start, size_t size)
{
    const struct region bytes = region_run(start, size);
    return spans_find(set, &bytes);
}

static void holds_what_a_table_holds(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    const struct site *table[SPACE] = {0};
    struct spans set = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const size_t size[] = {g_rand_int_range(random, 1, 9), g_rand_int_range(random, 1, 4), 1};
        const struct region box = region_box(g_rand_int_range(random, 0, SPACE - 30), NULL, size,
                                             size[0] + g_rand_int_range(random, 0, 3), 0);
        const struct site *const site =
            g_rand_boolean(random) ? &sites[g_rand_int_range(random, 0, SITES)] : NULL;
        const struct site *first = NULL;
        for (size_t at = SPACE; at-- > 0;)
            if (region_touches(&box, at, at + 1)) {
                first = table[at] ? table[at] : first;
                table[at] = site;
            }
        CU_ASSERT_FATAL(spans_find(&set, &box) == first);
        if (site)
            spans_add(&set, &box, site);
        else
            spans_remove(&set, &box);
        for (size_t at = 0; at < SPACE; at++)
            CU_ASSERT_FATAL(site_of(&set, at, 1) == table[at]);
    }
    spans_clear(&set);
}

static void joins_neighbours(void)
{
    const struct region rows = region_box(0, NULL, (size_t[]){1, MOST_SPANS + 1, 1}, 1, 0);
    struct spans set = {0};
    spans_add(&set, &rows, sites);
    CU_ASSERT(site_of(&set, MOST_SPANS, 1) == sites);
    spans_clear(&set);
}

static void leaves_bytes_out_when_full(void)
{
    enum { PITCH = 4, LAST_KEPT = (MOST_SPANS - 1) * PITCH };
    const struct region rows = region_box(0, NULL, (size_t[]){3, MOST_SPANS + 1, 1}, PITCH, 0);
    const struct region middle = region_run(1, 1);
    struct spans set = {0};
    spans_add(&set, &rows, sites);
    CU_ASSERT(spans_are_full(&set));
    CU_ASSERT(site_of(&set, LAST_KEPT, 1) && !site_of(&set, LAST_KEPT + 3, PITCH));
    spans_remove(&set, &middle);
    CU_ASSERT(site_of(&set, 0, 1) && !site_of(&set, 1, 1) && site_of(&set, PITCH, 1));
    spans_clear(&set);
}

TEST_SUITE("strict spans", TEST(holds_what_a_table_holds), TEST(joins_neighbours),
           TEST(leaves_bytes_out_when_full))
