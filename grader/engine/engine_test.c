// What engine.h promises apart from the checks, which the programs in tests/ cover.
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/suite.h"
#include "engine/testing/trial.h"

#define HEAD "kernel void k(global int *a, global int *b) { const int i = get_global_id(0);"

static json_int_t finding_line(void)
{
    const json_t *const marks = json_object_get(trial_news("type", "finding"), "marks");
    return trial_integer(json_array_get(marks, 0), "line");
}

static void describes_what_parameters_may_do(void)
{
    g_autofree char *log = NULL;
    struct engine_program *const program = engine_build(
        "void put(global int *p, int v) { *p = v; }"
        "kernel void other(void) { local int big[100]; big[0] = 1; }"
        "kernel __attribute__((reqd_work_group_size(4, 2, 1)))"
        "void other_one(global int *r, global int *w, global int *both, global int *unused,"
        "               global int *hidden, write_only image2d_t image) {"
        "    local int t[8]; global int *list[1] = {hidden}; t[0] = atomic_inc(both);"
        "    put(w, r[0]); *list[r[1]] = 1; write_imagef(image, (int2)0, 0); }",
        NULL, &log);
    CU_ASSERT_PTR_NOT_NULL_FATAL(program);
    unsigned count;
    const struct engine_kernel *const kernel = &engine_kernels(program, &count)[1];
    const char *const expected[] = {"r-", "-w", "rw", "--", "-w", "-w"};
    CU_ASSERT_EQUAL_FATAL(kernel->parameter_count, G_N_ELEMENTS(expected));
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        CU_ASSERT_EQUAL(kernel->parameters[i].may_read, expected[i][0] == 'r');
        CU_ASSERT_EQUAL(kernel->parameters[i].may_write, expected[i][1] == 'w');
    }
    CU_ASSERT_EQUAL(kernel->local_bytes, 32);
    CU_ASSERT_EQUAL(kernel->required_size[1], 2);
    CU_ASSERT_STRING_EQUAL(kernel->parameters[4].name, "hidden");
    engine_release(program);
}

static void options_keep_their_meaning_and_the_lines(void)
{
    const struct trial_result *const result = TRIAL(
        HEAD "a[i] = SUM + LETTER + __FENCELINE_SIMULATOR__ + __OPENCL_C_VERSION__ + __LINE__; }",
        "-cl-nv-verbose -D \"SUM=(1 + 2)\" -DLETTER='A' -O3 -cl-std=CL3.0");
    CU_ASSERT_EQUAL(result->buffers[0][0], 3 + 'A' + 1 + 300 + 1);
    g_autofree char *log = NULL;
    CU_ASSERT_PTR_NULL(engine_build("\n\nnonsense", "-DA -DB", &log));
    CU_ASSERT_PTR_NOT_NULL(strstr(log, ":3:"));
}

static void an_included_line_goes_by_its_caller(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *header = g_build_filename(folder, "put.h", NULL);
    g_autofree char *options = g_strdup_printf("-I \"%s\"", folder);
    g_file_set_contents(header, "\n\n\n\n\n\nvoid put(global int *p) { p[-1] = 0; }\n", -1, NULL);
    TRIAL("#include \"put.h\"\n" HEAD "\nput(a); }", options);
    CU_ASSERT_EQUAL(finding_line(), 3);
    g_remove(header);
    g_rmdir(folder);
}

static void the_runtime_goes_by_its_caller_and_is_checked(void)
{
#define RUNTIME                                                                                    \
    "#line 1 \"fenceline-runtime\"\n"                                                              \
    "void ours(global int *p) { *p = 1; barrier(CLK_GLOBAL_MEM_FENCE); }\n"                        \
    "#line 1 \"input.cl\"\n"
    TRIAL(RUNTIME HEAD "\nours(a); }");
    CU_ASSERT_PTR_NOT_NULL(trial_news("code", "global-race"));
    CU_ASSERT_EQUAL(finding_line(), 2);
}

static void a_cause_is_reported_once_in_a_case(void)
{
    TRIAL(HEAD "a[0] = i; }", .settings.trace = true);
    CU_ASSERT_PTR_NOT_NULL(trial_news("code", "global-race"));
    CU_ASSERT(json_array_size(json_object_get(trial_news("kind", "race"), "accesses")) >= 2);
    TRIAL(HEAD "a[0] = i; }", .same_case = true);
    CU_ASSERT_PTR_NULL(trial_news("type", "finding"));
    TRIAL(HEAD "a[0] = i; }");
    CU_ASSERT_PTR_NOT_NULL(trial_news("code", "global-race"));
}

static void spoiling_corrupts_only_its_mechanism(void)
{
    const struct trial_result *const result = TRIAL(
        HEAD "local int t[64]; t[i] = 7; a[i] = t[i]; b[0] = 7; }", .settings.spoil = SPOIL_LOCAL);
    CU_ASSERT_NOT_EQUAL(result->buffers[0][9], 7);
    CU_ASSERT_EQUAL(result->buffers[1][0], 7);
    CU_ASSERT_PTR_NULL(trial_news("type", "finding"));
}

static void spoiling_corrupts_hand_offs_but_not_totals(void)
{
    const struct trial_result *const result =
        TRIAL(HEAD "if (get_local_id(0)) return; a[get_group_id(0)] = 7;"
                   "if (atomic_inc(&b[2]) == 3) { b[0] = a[0]; b[1] = b[2]; } }",
              .group = 16, .settings.spoil = SPOIL_HAND_OFF);
    CU_ASSERT_NOT_EQUAL(result->buffers[1][0], 7);
    CU_ASSERT_EQUAL(result->buffers[1][1], 4);
}

static void spoiling_corrupts_tiles_but_not_counters(void)
{
    const struct trial_result *const result =
        TRIAL(HEAD "local int t[3]; if (i) return; t[0] = 7; t[1] = t[2] = 0; atomic_inc(&t[1]);"
                   "b[0] = t[0]; b[1] = t[1]; b[2] = t[2]; }",
              .settings.spoil = SPOIL_TILE);
    CU_ASSERT_NOT_EQUAL(result->buffers[1][0], 7);
    CU_ASSERT_EQUAL(result->buffers[1][1], 1);
    CU_ASSERT_EQUAL(result->buffers[1][2], 0);
}

static void spoiling_corrupts_images(void)
{
    const char *const source = "kernel void k(read_only image1d_t a, global int *b) {"
                               "    b[get_global_id(0)] = read_imagei(a, 3).x; }";
    CU_ASSERT_EQUAL(TRIAL(source, .image = true)->buffers[1][0], 0);
    CU_ASSERT_EQUAL(trial_counter("image_reads"), 64);
    CU_ASSERT_NOT_EQUAL(TRIAL(source, .image = true, .settings.spoil = SPOIL_IMAGE)->buffers[1][0],
                        0);
}

static void printf_prints_once(void)
{
    FILE *const capture = tmpfile();
    fflush(stdout);
    const int kept = dup(STDOUT_FILENO);
    dup2(fileno(capture), STDOUT_FILENO);
    TRIAL(HEAD
          "printf(\"%3d|%.1f|%s|%v2hlx|%hhu|%ld|100%%\", i - 7, 0.5F, \"text\", (int2)(10, 11),"
          "       257, -1L); }",
          .items = 1, .settings.count = true);
    dup2(kept, STDOUT_FILENO);
    close(kept);
    char printed[BUFSIZ] = "";
    CU_ASSERT(pread(fileno(capture), printed, sizeof printed - 1, 0) > 0);
    CU_ASSERT_STRING_EQUAL(printed, " -7|0.5|text|a,b|1|-1|100%");
    fclose(capture);
}

static void a_sample_holds_both_ends(void)
{
    const struct trial_result *const result =
        TRIAL(HEAD "a[i] = 1; }", .items = TRIAL_WORDS, .group = 16, .sample_items = 128);
    CU_ASSERT(result->buffers[0][0] && result->buffers[0][TRIAL_WORDS - 1]);
    CU_ASSERT_EQUAL(trial_counter("global_stores"), 128);
}

static void tickets_do_not_come_in_order(void)
{
    const struct trial_result *const result = TRIAL(HEAD "b[i] = atomic_inc(a); }", .group = 16);
    CU_ASSERT(result->buffers[1][1] > result->buffers[1][2]);
    CU_ASSERT(result->buffers[1][16] > result->buffers[1][32]);
}

static void a_last_group_may_be_short(void)
{
    const struct trial_result *const result = TRIAL(HEAD "barrier(0); a[i] = get_local_size(0); }",
                                                    "-cl-std=CL2.0", .items = 21, .group = 16);
    CU_ASSERT_EQUAL(result->buffers[0][20], 5);
    CU_ASSERT_EQUAL(result->buffers[0][21], 0);
}

static void *keep_stopping(void *finished)
{
    for (; !*(atomic_bool *)finished; g_usleep(G_USEC_PER_SEC / 50))
        engine_stop();
    return NULL;
}

static void an_endless_kernel_can_be_stopped(void)
{
    atomic_bool finished = false;
    GThread *const stopper = g_thread_new(NULL, keep_stopping, &finished);
    const struct trial_result *const result = TRIAL(HEAD "for (uint n = 1; n; n += 2) a[i] = n; }");
    finished = true;
    g_thread_join(stopper);
    CU_ASSERT_EQUAL(result->outcome, ENGINE_STOPPED);
    CU_ASSERT_PTR_NOT_NULL(trial_news("code", "hang"));
}

static void what_cannot_run_is_no_fault(void)
{
    CU_ASSERT_EQUAL(
        TRIAL("int f(int n) { return n ? f(n - 1) : 0; }" HEAD "a[i] = f(i); }")->outcome,
        ENGINE_UNSUPPORTED);
    CU_ASSERT_EQUAL(TRIAL(HEAD "a[i] = *(global int *)0x7f0000001000; }", .has_svm = true)->outcome,
                    ENGINE_UNSUPPORTED);
    CU_ASSERT_PTR_NULL(trial_news("type", "finding"));
}

static void a_kernel_too_large_to_inline_is_refused(void)
{
    g_autoptr(GString) source = g_string_new("int f0(int n) { return n + 1; }");
    for (int i = 1; i <= 40; i++)
        g_string_append_printf(source, "int f%d(int n) { return f%d(f%d(n)); }", i, i - 1, i - 1);
    g_string_append(source, HEAD "a[i] = f40(i); }");
    CU_ASSERT_EQUAL(TRIAL(source->str)->outcome, ENGINE_UNSUPPORTED);
}

TEST_SUITE("engine", TEST(describes_what_parameters_may_do),
           TEST(options_keep_their_meaning_and_the_lines),
           TEST(an_included_line_goes_by_its_caller),
           TEST(the_runtime_goes_by_its_caller_and_is_checked),
           TEST(a_cause_is_reported_once_in_a_case), TEST(spoiling_corrupts_only_its_mechanism),
           TEST(spoiling_corrupts_hand_offs_but_not_totals),
           TEST(spoiling_corrupts_tiles_but_not_counters), TEST(spoiling_corrupts_images),
           TEST(printf_prints_once), TEST(a_sample_holds_both_ends),
           TEST(tickets_do_not_come_in_order), TEST(a_last_group_may_be_short),
           TEST(an_endless_kernel_can_be_stopped), TEST(a_kernel_too_large_to_inline_is_refused),
           TEST(what_cannot_run_is_no_fault))
