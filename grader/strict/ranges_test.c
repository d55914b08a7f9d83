// Compares the range set and the regions with byte-by-byte models.
#include <glib.h>

#include "base/suite.h"
#include "strict/ranges.h"
#include "strict/region.h"

enum { SEED = 3, RANGES = 200, SPACE = 4000, ROUNDS = 5000 };

static void finds_what_a_scan_finds(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    struct range all[RANGES] = {0};
    struct ranges set = {0};
    for (int round = 0; round < ROUNDS; round++) {
        struct range *const range = &all[g_rand_int_range(random, 0, RANGES)];
        const uintptr_t start = g_rand_int_range(random, 0, SPACE / 8) * 8;
        const uintptr_t end = start + g_rand_int_range(random, 1, 100);
        if (range->owner)
            ranges_remove(&set, range);
        else
            ranges_add(&set, range, start, end, range);
        struct found found;
        ranges_find(&set, start + 1, end + 20, &found);
        size_t expected = 0;
        for (int i = 0; i < RANGES; i++)
            expected += all[i].owner && all[i].start < end + 20 && all[i].end > start + 1;
        CU_ASSERT_EQUAL_FATAL(found.count, expected);
    }
}

static void gives_the_newest_of_too_many(void)
{
    struct range all[RANGES];
    struct ranges set = {0};
    struct found found;
    for (int i = 0; i < RANGES; i++)
        ranges_add(&set, &all[i], 10, 20, &all[i]);
    ranges_find(&set, 19, 20, &found);
    CU_ASSERT_EQUAL(found.count, MOST_FOUND);
    CU_ASSERT_PTR_EQUAL(found.owners[0], &all[RANGES - 1]);
}

static struct region random_box(GRand *random, bool covered[SPACE])
{
    size_t size[3];
    for (int i = 0; i < 3; i++)
        size[i] = g_rand_int_range(random, 1, 4);
    const size_t start = g_rand_int_range(random, 0, 30);
    const size_t row = size[0] + g_rand_int_range(random, 0, 6);
    const size_t slice = row * size[1] + g_rand_int_range(random, 0, 12);
    for (size_t z = 0; z < size[2]; z++)
        for (size_t y = 0; y < size[1]; y++)
            for (size_t x = 0; x < size[0]; x++)
                covered[start + z * slice + y * row + x] = true;
    return region_box(start, NULL, size, row, slice);
}

static void boxes_overlap_where_bytes_do(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        bool in_one[SPACE] = {0}, in_other[SPACE] = {0}, shared = false;
        const struct region one = random_box(random, in_one), other = random_box(random, in_other);
        for (size_t at = 0; at < region_end(&one) + 2; at++) {
            shared |= in_one[at] && in_other[at];
            CU_ASSERT_EQUAL_FATAL(region_touches(&one, at, at + 1), in_one[at]);
        }
        CU_ASSERT_EQUAL_FATAL(regions_overlap(&one, &other), shared);
    }
}

TEST_SUITE("strict ranges", TEST(finds_what_a_scan_finds), TEST(gives_the_newest_of_too_many),
           TEST(boxes_overlap_where_bytes_do))
