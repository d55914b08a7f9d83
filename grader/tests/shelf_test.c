// A host that has not changed is not compiled again, and its grade is the same for that.
#include "tests/driver.h"

#define HOST "work/01-first-kernel/host.c"
#define KERNEL "work/01-first-kernel/kernel.cl"
#define LAUNCH "    const size_t local = 64;"
#define FAULT "{ char *p = __builtin_malloc(4); p[3 + problem->n] = 1; }"

static void start_with(const char *lines)
{
    g_autofree char *edited = g_strconcat(lines, "\n" LAUNCH, NULL);
    shell("rm -rf work cache/hosts && \"$F\" extract --answers work 01");
    scratch_edit(HOST, LAUNCH, edited);
}

static const char *grade(const char *options)
{
    return shell("unset CPATH C_INCLUDE_PATH; FENCELINE_CACHE=cache \"$F\" grade 1 --from work "
                 "--seed 1 %s",
                 options)
        ->out;
}

// An entry is replaced whenever its program is compiled. For g_free.
static char *shelf_state(void)
{
    return g_strdup(shell("ls -i --full-time cache/hosts")->out);
}

static void an_edit_of_the_kernel_compiles_no_host(void)
{
    start_with(FAULT);
    g_autofree char *first = g_strdup(grade(""));
    g_autofree char *before = shelf_state();
    ASSERT_HOLDS(first, FAULT);
    ASSERT_HOLDS(before, "01-first-kernel-sanitized");
    scratch_edit(KERNEL, "i < n", "n > i");
    CU_ASSERT_STRING_EQUAL(grade(""), first);
    g_autofree char *after = shelf_state();
    CU_ASSERT_STRING_EQUAL(after, before);
}

static void an_edit_of_the_host_is_seen(void)
{
    start_with(FAULT);
    ASSERT_HOLDS(grade(""), "error[host-memory]");
    scratch_edit(HOST, FAULT, "CHECK(CL_INVALID_VALUE);");
    ASSERT_HOLDS(grade(""), "error[api-error]");
}

static void a_warning_is_given_every_time(void)
{
    start_with("__builtin_printf(\"%s\", 0.5 > 1 ? 1L : 0L);" FAULT);
    for (int i = 0; i < 2; i++)
        ASSERT_HOLDS(grade(""), "warning[compile-warning]");
}

static void a_host_that_reads_the_kernel_is_not_kept(void)
{
    start_with("#if 0\n#include \"kernel.cl\"\n#endif\n" FAULT);
    ASSERT_HOLDS(grade(""), "error[host-memory]");
    CU_ASSERT_STRING_EQUAL(shell("ls cache/hosts")->out, "");
}

static void untrusted_work_is_not_kept(void)
{
    start_with(FAULT);
    ASSERT_HOLDS(grade("--untrusted"), "error[host-memory]");
    CU_ASSERT_STRING_EQUAL(shell("ls cache/hosts")->out, "");
}

TEST_SUITE("shelf", TEST(an_edit_of_the_kernel_compiles_no_host), TEST(an_edit_of_the_host_is_seen),
           TEST(a_warning_is_given_every_time), TEST(a_host_that_reads_the_kernel_is_not_kept),
           TEST(untrusted_work_is_not_kept))
