// Tests that mutants change what they should, and nothing else.
#include "labs/mutants.h"

#include "base/suite.h"
#include "core/list.h"

// `changed` are the ends of the mutants of `text`, in order; the list ends with null.
static void expect(const char *text, const char *const *changed)
{
    g_autoptr(GPtrArray) mutants = mutants_of("f.c", text);
    CU_ASSERT_EQUAL_FATAL(mutants->len, g_strv_length((char **)changed));
    EACH (const struct mutant, mutant, mutants)
        CU_ASSERT(g_str_has_suffix(mutant->text, *changed++));
}

static void spoils_kernels(void)
{
    expect("barrier(CLK_LOCAL_MEM_FENCE); // a < b",
           (const char *[]){"dropped(CLK_LOCAL_MEM_FENCE); // a < b",
                            "barrier(CLK_GLOBAL_MEM_FENCE); // a < b", NULL});
    expect("if (i < n >> 1 && p->k >= 0)",
           (const char *[]){"if (i <= n >> 1 && p->k >= 0)", "if (i < n >> 1 && p->k > 0)", NULL});
    expect("atomic_inc(&bins[i]);", (const char *[]){"plain_inc(&bins[i]);", NULL});
}

static void drops_only_wait_lists(void)
{
    expect("CHECK(clEnqueueNDRangeKernel(q, k, 1, NULL, &g, &l, 0, NULL, &done));",
           (const char *[]){NULL});
    expect("CHECK(clEnqueueCopyBuffer(q, a, b, 0, 0, n, 1,\n &ready, NULL));",
           (const char *[]){"CHECK(clEnqueueCopyBuffer(q, a, b, 0, 0, n, 0, NULL, NULL));", NULL});
    expect(
        "p = clEnqueueMapBuffer(q, b, 0, f, 0, n, 2, list, &e, &error);",
        (const char *[]){"p = clEnqueueMapBuffer(q, b, 0, f, 0, n, 0, NULL, &e, &error);", NULL});
}

static void names_twins_apart(void)
{
    g_autoptr(GPtrArray) mutants = mutants_of("f.c", "  clFinish(q); // why\n  clFinish(q);\n");
    CU_ASSERT_STRING_EQUAL(((const struct mutant *)mutants->pdata[1])->name,
                           "f.c: drop a wait: clFinish(q); [2]");
}

TEST_SUITE("mutants", TEST(spoils_kernels), TEST(drops_only_wait_lists), TEST(names_twins_apart))
