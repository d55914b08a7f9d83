// Seeded random kernels of accesses and barriers. The engine must report a race exactly when a
// comparison of every pair of accesses finds one.
#include "base/suite.h"
#include "engine/testing/trial.h"

enum { KERNELS = 200, STEPS = 7, GROUP = 4, ITEMS = 3 * GROUP, BYTES = 16, SEED = 4 };
enum kind { READ, WRITE, ATOMIC, KINDS };

// After a barrier with `flags`, if any, the items in `mask` make one access.
struct step {
    int flags, mask, offset, width;
    enum kind kind;
    bool local;
};

static struct step random_step(GRand *random)
{
    struct step step = {0};
    step.flags = g_rand_boolean(random) ? g_rand_int_range(random, 1, 4) : 0;
    step.kind = g_rand_int_range(random, 0, KINDS);
    step.local = g_rand_boolean(random);
    step.width = step.kind == ATOMIC ? 4 : 1 << g_rand_int_range(random, 0, 4);
    step.offset = step.width * g_rand_int_range(random, 0, BYTES / step.width);
    const int items = g_rand_boolean(random) ? GROUP : ITEMS;
    for (int n = step.kind == WRITE ? 1 : g_rand_int_range(random, 1, 5); n > 0; n--)
        step.mask |= 1 << g_rand_int_range(random, 0, items);
    return step;
}

static char *source_of(const struct step *steps)
{
    static const char *const types[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
    GString *const text =
        g_string_new("kernel void k(global int *g) { local int l[4]; l[get_local_id(0)] = 0;"
                     "barrier(CLK_LOCAL_MEM_FENCE); long sum = 0;");
    for (const struct step *step = steps; step < steps + STEPS; step++) {
        g_autofree char *pointer = g_strdup_printf(
            "((%s %s *)%c + %d)", step->local ? "local" : "global", types[step->width],
            step->local ? 'l' : 'g', step->offset / step->width);
        if (step->flags)
            g_string_append_printf(text, "barrier(%d);", step->flags);
        g_string_append_printf(text, "if (%d >> get_global_id(0) & 1) %s%s%s;", step->mask,
                               step->kind == READ    ? "sum += *"
                               : step->kind == WRITE ? "*"
                                                     : "atomic_inc",
                               pointer, step->kind == WRITE ? " = 1" : "");
    }
    g_string_append(text, "}");
    return g_string_free(text, false);
}

static bool steps_race(const struct step *a, const struct step *b)
{
    if (a->local != b->local || (a->kind == b->kind && a->kind != WRITE) ||
        a->offset >= b->offset + b->width || b->offset >= a->offset + a->width)
        return false;
    bool fenced = false;
    for (const struct step *between = a + 1; between <= b; between++)
        fenced |= between->flags & (a->local ? 1 : 2);
    for (int i = 0; i < ITEMS; i++)
        for (int j = 0; j < ITEMS; j++)
            if (i != j && (a->mask >> i & 1) && (b->mask >> j & 1) &&
                (i / GROUP == j / GROUP ? !fenced : !a->local))
                return true;
    return false;
}

static void agrees_with_every_pair(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    int racy = 0;
    for (int kernel = 0; kernel < KERNELS; kernel++) {
        struct step steps[STEPS];
        bool expected = false;
        for (int i = 0; i < STEPS; i++) {
            steps[i] = random_step(random);
            for (int earlier = 0; earlier <= i; earlier++)
                expected |= steps_race(&steps[earlier], &steps[i]);
        }
        g_autofree char *source = source_of(steps);
        TRIAL(source, .items = ITEMS, .group = GROUP);
        const bool found = trial_news("code", "local-race") || trial_news("code", "global-race");
        if (found != expected)
            g_printerr("%s: %s\n", expected ? "missed" : "false", source);
        CU_ASSERT_EQUAL(found, expected);
        racy += expected;
    }
    CU_ASSERT(racy > KERNELS / 10 && racy < KERNELS - KERNELS / 10);
}

TEST_SUITE("races", TEST(agrees_with_every_pair))
