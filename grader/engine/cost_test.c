// The counters, against costs worked out on paper. Unless a test says otherwise, 64 items run as
// two waves.
#include "base/suite.h"
#include "engine/testing/trial.h"

#define KERNEL(body)                                                                               \
    "kernel void k(global int *a, global int *b, global atomic_int *c) {"                          \
    "    const int i = get_global_id(0), l = get_local_id(0);" body "}"
#define COUNT(body, ...) TRIAL(KERNEL(body), "-cl-std=CL2.0", .settings.count = true, __VA_ARGS__)
#define EXPECT(counter, amount) CU_ASSERT_EQUAL(trial_counter(#counter), amount)
#define SYNC "barrier(CLK_LOCAL_MEM_FENCE);"

static void sectors_follow_the_stride(void)
{
    COUNT("b[i] = a[8 * i];");
    EXPECT(load_sectors, 64);
    EXPECT(least_load_sectors, 8);
    EXPECT(store_sectors, 8);
    EXPECT(global_sectors, 72);
    EXPECT(least_sectors, 16);
    COUNT("b[63 - i] = a[i + 1] + a[0];");
    EXPECT(load_sectors, 10 + 2);
    EXPECT(store_sectors, 8);
    COUNT("b[i] = a[i + 1];", .settings.wave = 64);
    EXPECT(load_sectors, 9);
}

static void wide_accesses_count(void)
{
    COUNT("((global int4 *)b)[i] = vload4(i, a);");
    EXPECT(vector_loads, 64);
    EXPECT(global_load_bytes, 1024);
    EXPECT(global_sectors, 64);
    COUNT("typedef struct { int v[8]; } row; ((global row *)b)[i] = ((global row *)a)[i];");
    EXPECT(load_sectors, 8 * 64);
    EXPECT(least_load_sectors, 64);
    COUNT("local int t[64]; event_t e = async_work_group_strided_copy(t, a, 64, 2, 0);"
          "wait_group_events(1, &e); b[i] = t[l];");
    EXPECT(load_sectors, 16);
    EXPECT(local_store_bytes, 256);
    EXPECT(barriers, 0);
}

// Matching each lane's n-th access instead would pair different rows, and count 32.
static void lanes_meet_on_the_same_turn(void)
{
    COUNT("for (int row = 0; row < 4; row++) if (row % 2 == i % 2) b[64 * row + i / 2] = 1;");
    EXPECT(store_sectors, 16);
    COUNT("for (int row = 0; row < 2; row++) for (int n = i % 2; n < 2; n++) b[128 * row + 64 * n "
          "+ i] = 1;",
          .items = 32);
    EXPECT(store_sectors, 2 * (8 + 4));
}

static void redundant_loads_are_free_only_in_the_count(void)
{
    const struct trial_result *const result = COUNT("b[i] += a[i] * a[i] + a[i] + 1;");
    EXPECT(global_loads, 2 * 64);
    CU_ASSERT_EQUAL(result->buffers[1][5], 1);
    TRIAL(KERNEL("b[i] = 1;"), "-cl-std=CL2.0");
    EXPECT(global_stores, 64);
    EXPECT(global_sectors, -1);
}

static void banks_conflict_on_different_words(void)
{
    COUNT("local int t[32][32]; t[l][0] = i;" SYNC "b[i] = t[0][0];", .items = 32);
    EXPECT(bank_conflicts, 31);
    EXPECT(local_passes, 33);
    EXPECT(local_exchanged, 31 * 4);
    EXPECT(local_totals_read, 0);
    COUNT("local int t; if (!l) atomic_xchg(&t, 1);" SYNC "b[i] = t;", .items = 32);
    EXPECT(local_totals_read, 31 * 4);
    COUNT("local int t[32][33]; t[l][0] = i;" SYNC "b[i] = t[l][0];", .items = 32);
    EXPECT(bank_conflicts, 0);
    EXPECT(local_exchanged, 0);
    EXPECT(local_bytes, 32 * 33 * 4);
    EXPECT(local_bytes_per_item, 33 * 4);
    COUNT("local int4 t[64]; t[l] = i;" SYNC "b[i] = t[l ^ 1].x;");
    EXPECT(bank_conflicts, 0);
}

static void synchronisation_counts(void)
{
    COUNT("local int n; if (!l) n = 0;" SYNC "atomic_inc(&n); a[i] = 1;"
          "barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE); b[i] = a[i ^ 1];"
          "if (!l && atomic_fetch_add(c, n) == 48) b[64] = a[0];",
          .group = 16);
    CU_ASSERT_PTR_NULL(trial_news("type", "finding"));
    EXPECT(barriers, 8);
    EXPECT(barriers_per_group, 2);
    EXPECT(global_barriers, 4);
    EXPECT(local_atomics, 64);
    EXPECT(global_atomics, 4);
    EXPECT(global_exchanged, 256);
    EXPECT(handed_off, 4);
    EXPECT(work_groups, 4);
    EXPECT(largest_group, 16);
    COUNT("if (!l) atomic_xchg(&a[i], 1);"
          "if (!l && atomic_fetch_add(c, 1) == 3) b[0] = atomic_or(&a[0], 0);",
          .group = 16);
    EXPECT(handed_off, 4);
}

static void idle_lanes_and_lone_items_show(void)
{
    COUNT("if (l < 32) b[i] = a[i] * 3;");
    EXPECT(idle_lanes, 0);
    COUNT("if (l % 2) b[i] = a[i] * 3;");
    CU_ASSERT(trial_counter("idle_lanes") >= 32 * 3);
    COUNT("if (!l) for (int n = 0; n < 64; n++) b[n] = a[n] * 3;");
    CU_ASSERT(trial_counter("item_instructions") >= 64 * 3);
    CU_ASSERT(trial_counter("arithmetic") >= 64);
}

static void the_costliest_line_is_named_and_traced(void)
{
    COUNT("\nb[i] = 1;\nb[64 + 8 * i] = 2;", .settings.trace = true);
    size_t i;
    const json_t *spent = NULL;
    json_array_foreach (json_object_get(trial_news("type", "counters"), "spent"), i, spent)
        if (g_str_equal(json_string_value(json_object_get(spent, "counter")), "store_sectors"))
            break;
    CU_ASSERT_EQUAL(trial_integer(spent, "amount"), 64);
    CU_ASSERT_EQUAL(trial_integer(json_object_get(spent, "mark"), "line"), 3);
    const json_t *const trace = trial_news("kind", "access");
    CU_ASSERT_EQUAL(trial_integer(trace, "cost"), 4);
    CU_ASSERT_EQUAL(json_integer_value(json_array_get(json_object_get(trace, "offsets"), 3)), 12);
}

TEST_SUITE("cost", TEST(sectors_follow_the_stride), TEST(wide_accesses_count),
           TEST(lanes_meet_on_the_same_turn), TEST(redundant_loads_are_free_only_in_the_count),
           TEST(banks_conflict_on_different_words), TEST(synchronisation_counts),
           TEST(idle_lanes_and_lone_items_show), TEST(the_costliest_line_is_named_and_traced))
