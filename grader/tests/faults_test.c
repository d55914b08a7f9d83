// Each way in which a learner's program can go wrong gives its finding, on its line.
#include "tests/driver.h"

#define LAB "work/01-first-kernel/"
#define LAUNCH "    const size_t local = 64;"

// Grades lab 01's solution with one edit, under a short deadline, and gives the lab's result.
static const json_t *grade_edited(const char *file, const char *old, const char *replacement)
{
    shell("rm -rf work own && \"$F\" extract --answers work 01 && mkdir own && cp -r "
          "\"$KIT/labs/01-first-kernel\" own &&"
          "sed -i 's/^format = 1/seconds = 2\\nmemory_mib = 600/; /^.time/,$d' own/*/lab.ini");
    scratch_edit(file, old, replacement);
    return json_array_get(
        json_object_get(
            shell("FENCELINE_LABS=own \"$F\" grade 1 --from work --seed 1 --format json")->json,
            "labs"),
        0);
}

static void expect(const json_t *lab, const char *code, const char *line)
{
    const json_t *const finding = json_array_get(json_object_get(lab, "findings"), 0);
    ASSERT_HOLDS(field_text(lab, "status"), "fail");
    ASSERT_HOLDS(field_text(finding, "code"), code);
    ASSERT_HOLDS(field_text(finding, "file"), LAB);
    ASSERT_HOLDS(field_text(json_array_get(json_object_get(finding, "marks"), 0), "text"), line);
    CU_ASSERT(json_is_object(json_object_get(finding, "read")));
}

// `statement` goes into `run`, and the finding must be on its line.
static void expect_of_host(const char *statement, const char *code)
{
    g_autofree char *lines = g_strdup_printf("    %s\n" LAUNCH, statement);
    expect(grade_edited(LAB "host.c", LAUNCH, lines), code, statement);
}

static void compile_errors(void)
{
    expect_of_host("undeclared = 1;", "compile-error");
    expect_of_host("void missing(void); missing();", "compile-error");
    expect(grade_edited(LAB "kernel.cl", "+ y[i];", "+ z[i];"), "kernel-compile-error", "z[i]");
}

static void failed_calls(void)
{
    expect_of_host("CHECK(clSetKernelArg(saxpy, 9, sizeof problem->n, &problem->n));", "api-error");
    expect_of_host("CHECK(CL_INVALID_VALUE);", "api-error");
    expect(grade_edited(LAB "host.c", "\"saxpy\"", "\"saxby\""), "api-error", "saxby");
}

static void crashes(void)
{
    expect_of_host("__builtin_memset((char *)problem->n + 64, 0, problem->n);", "crash");
    expect_of_host("__builtin_abort();", "crash");
    expect_of_host("{ char *p = __builtin_malloc(4); p[3 + problem->n] = 1; }", "host-memory");
    expect_of_host("{ char a[4], *p = a; p[4 + !problem->n] = 1; }", "host-memory");
    expect_of_host("{ volatile int big = 2147483647; big += (int)problem->n; }",
                   "undefined-behaviour");
    expect_of_host("__builtin_exit(0);", "program-failed");
    expect(grade_edited(LAB "host.c", "    cl_int error;", "    cl_int error; __builtin_exit(0);"),
           "program-failed", "exit(0)");
}

// Each of these ends by itself, though well after the grader should have stopped it.
static void excesses(void)
{
    expect_of_host("{ unsigned sleep(unsigned); sleep(20); }", "hang");
    expect_of_host("for (int i = 0; i < 200000; i++) __builtin_printf(\"%64d\\n\", i);",
                   "output-limit");
    expect_of_host("{ int usleep(unsigned); for (int i = 0; i < 60; i++) { "
                   "__builtin_memset(__builtin_malloc(1 << 25), 1, 1 << 25); usleep(9999); } }",
                   "memory-limit");
    expect(
        grade_edited(LAB "kernel.cl", "    if (i < n)",
                     "    for (volatile int k = 0; k < 2000000000; k++) continue;\n    if (i < n)"),
        "hang", "volatile int k");
}

// The launch is too large to inspect whole, so the deadline passes while the driver has it.
static void a_hang_on_the_driver(void)
{
    scratch_write("slow.cl",
                  "kernel void slow(global const int *in) {\n"
                  "    for (volatile long k = get_global_id(0) ? 0 : 1L << 36; k; k--);\n"
                  "}\n");
    scratch_write("slow.c", "#include \"example_launch.h\"\n"
                            "int main(void) { LAUNCH(\"slow\", .global = {1 << 21}); }\n");
    const json_t *const result = shell("\"$F\" check --timeout 3 --format json slow.c")->json;
    const json_t *const finding = json_array_get(json_object_get(result, "findings"), 0);
    ASSERT_HOLDS(field_text(finding, "code"), "hang");
    ASSERT_HOLDS(field_text(finding, "file"), "slow.cl");
    CU_ASSERT_EQUAL(field_number(finding, "line"), 2);
}

static void collective_functions_are_refused(void)
{
    grade_edited(LAB "host.c", "(lab, NULL,", "(lab, \"-cl-std=CL2.0\",");
    scratch_edit(LAB "kernel.cl", "if (i < n)", "if (work_group_all(1) && i < n)");
    ASSERT_HOLDS(shell("FENCELINE_LABS=own \"$F\" grade 1 --from work")->out, "labs rule out");
}

static void half_marks_for_the_regular_cases(void)
{
    const json_t *const lab = grade_edited(LAB "kernel.cl", "i < n)", "i < n / 64 * 64)");
    expect(lab, "wrong-output", "clEnqueueNDRangeKernel");
    ASSERT_HOLDS(field_text(json_array_get(json_object_get(lab, "findings"), 0), "message"),
                 "the tail, from 192 on");
    CU_ASSERT_EQUAL(field_number(lab, "score"),
                    37); // of 75, since the lab is neither budgeted nor timed here
}

static void a_crash_spares_the_other_cases(void)
{
    const json_t *const lab =
        grade_edited(LAB "host.c", LAUNCH, "if (problem->n == 1) __builtin_abort();\n" LAUNCH);
    expect(lab, "crash", "abort");
    CU_ASSERT_EQUAL(field_number(lab, "score"), 37);
}

// Built as usual, PoCL 3.1 and 7 skip this loop.
static void a_kernel_that_pocl_miscompiles_passes(void)
{
    const json_t *const lab = grade_edited(
        LAB "kernel.cl", "if (i < n)\n        out[i] = a * x[i] + y[i];",
        "if (x[0] > 100) return;\n"
        "barrier(CLK_GLOBAL_MEM_FENCE);\n"
        "if (get_local_id(0) == 1) { if (y[0] < 100)\n"
        "    for (size_t j = i - 1; j < n && j < i + 63; j++) out[j] = a * x[j] + y[j]; }");
    ASSERT_HOLDS(field_text(lab, "status"), "pass");
}

static void a_call_that_may_fail_is_no_fault(void)
{
    const json_t *const lab = grade_edited(
        LAB "host.c", LAUNCH, "clSetKernelArg(saxpy, 9, 0, NULL); __builtin_puts(\"{\");\n" LAUNCH);
    ASSERT_HOLDS(field_text(lab, "status"), "pass");
}

TEST_SUITE("faults", TEST(compile_errors), TEST(failed_calls), TEST(crashes), TEST(excesses),
           TEST(collective_functions_are_refused), TEST(a_hang_on_the_driver),
           TEST(half_marks_for_the_regular_cases), TEST(a_crash_spares_the_other_cases),
           TEST(a_kernel_that_pocl_miscompiles_passes), TEST(a_call_that_may_fail_is_no_fault))
