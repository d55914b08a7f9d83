// What stands in the way of a grade is named, with its fix; and what should not, does not.
#include "tests/driver.h"

#define LAB "work/01-first-kernel/"
#define INI "own/01-first-kernel/lab.ini"

static void start_afresh(void)
{
    CU_ASSERT_EQUAL(shell("rm -rf work own && \"$F\" extract --answers work 01 && mkdir own &&"
                          "cp -r \"$KIT/labs/01-first-kernel\" own && sed -i '/^.time/,$d' " INI)
                        ->status,
                    0);
}

static const struct outcome *grade(const char *variables, const char *options)
{
    return shell("FENCELINE_LABS=own %s \"$F\" grade 01 --from work %s", variables, options);
}

static void expect(const struct outcome *outcome, int status, const char *cause, const char *fix)
{
    g_autofree char *all = g_strconcat(outcome->out, outcome->err, NULL);
    CU_ASSERT_EQUAL(outcome->status, status);
    ASSERT_HOLDS(all, cause);
    ASSERT_HOLDS(all, fix);
}

static void the_machine(void)
{
    start_afresh();
    shell("mkdir -p none && touch file");
    expect(grade("OCL_ICD_VENDORS=\"$T/none\"", ""), 3, "no OpenCL driver", "OCL_ICD_VENDORS");
    expect(shell("OCL_ICD_VENDORS=\"$T/none\" \"$F\" doctor"), 3, "no OpenCL driver", "fix:");
    expect(grade("FENCELINE_CACHE=file/cache", ""), 3, "cannot write to the cache",
           "FENCELINE_CACHE");
    expect(grade("TMPDIR=file", ""), 3, "cannot make a temporary folder", "TMPDIR");
    const json_t *const labs =
        json_object_get(grade("OCL_ICD_VENDORS=\"$T/none\"", "--format json")->json, "labs");
    CU_ASSERT(field_is(json_array_get(labs, 0), "status", "incomplete"));
    expect(shell("\"$F\" doctor"), 0, "the default", "the simulator");
    expect(shell("\"$F\" check true"), 3, "layers did not load", "libOpenCL.so.1");
}

static void wrong_usage(void)
{
    start_afresh();
    expect(grade("", "--device voodoo"), 2, "no device matches 'voodoo'",
           "Portable Computing Language");
    expect(grade("", "--format yaml"), 2, "no format 'yaml'", "junit");
    expect(grade("", "--seed soon"), 2, "'soon' is not a seed", "--seed 7");
    expect(shell("\"$F\" grade frist-kernel"), 2, "no lab", "did you mean 'first-kernel'");
    expect(shell("\"$F\" graed"), 2, "no command", "did you mean 'grade'");
    expect(shell("\"$F\" run 1 --from work --case none"), 2, "has no case", "prime");
    expect(shell("\"$F\" check absent.c"), 2, "cannot read absent.c", "fix:");
}

static void missing_files(void)
{
    start_afresh();
    shell("printf 'k\\0e\\0' > " LAB "kernel.cl");
    expect(grade("", ""), 1, "UTF-16", "save it as plain text");
    shell("rm " LAB "kernel.cl");
    expect(grade("", ""), 1, "cannot read " LAB "kernel.cl", "put the file there");
    start_afresh();
    shell("rm own/*/judge.c");
    expect(grade("", ""), 3, "judge.c", "restore");
}

static void broken_definitions(void)
{
    const char *const edits[][3] = {
        {"[cases]", "[cases", "lab.ini:9: this line is neither"},
        {"length =", "lenght = 1\nlength =", "'lenght' in [lab] is not a known setting"},
        {"title = A first kernel", "", "[lab] lacks `title`"},
        {"work_items", "work_itmes", "'work_itmes' is neither a counter nor a parameter"},
        {"cases = groups", "cases = gruops", "there is no case 'gruops'"},
        {"n=251", "n=251\none = regular n=2", "'one' was already set on line"},
        {"[cases]", "[weights]\noutput = 60\n[cases]", "add up to 110"},
        {"format = 1", "format = 2", "newer than this grader"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        start_afresh();
        scratch_edit(INI, edits[i][0], edits[i][1]);
        expect(grade("", ""), 3, edits[i][2], "fix:");
    }
}

static void files_saved_on_windows(void)
{
    start_afresh();
    shell("sed -i '1s/^/\\xef\\xbb\\xbf/; s/$/\\r/' " LAB "* " INI);
    expect(grade("", "--device cpu"), 0, "pass, 100/100", "PoCL");
    shell("sed -i 's/i < n/i <= n/' " LAB "kernel.cl");
    expect(grade("", ""), 1, LAB "kernel.cl:6\n", "y[i];\n");
    shell("printf '// caf\\351, in Latin-1\\n' >> " LAB "kernel.cl");
    expect(grade("", ""), 1, LAB "kernel.cl:6\n", "y[i];\n");
}

// The kit is found from the program, so a copy of it elsewhere stands alone.
static void a_kit_with_no_solutions_in_an_odd_folder(void)
{
    start_afresh();
    shell("mkdir -p kit/build kit/book kit/labs && cd \"$KIT\" && cp -a build/fenceline build/lib "
          "\"$T/kit/build\" &&"
          "cp -r common kernels \"$T/kit\" && cp -r book/findings \"$T/kit/book\" && cd \"$T\" && "
          "cp -r own/* work/* kit/labs");
    expect(shell("kit/build/fenceline grade"), 0, "01-first-kernel: pass", "100/100");
    expect(shell("kit/build/fenceline run 01"), 0, "out (output)", "The output is right");
    shell("rm -r kit");
}

static void junit_keeps_text_as_text(void)
{
    start_afresh();
    scratch_edit(LAB "host.c", "static cl_kernel", "#error <b>&\033[2J\nstatic cl_kernel");
    expect(grade("", "--format junit"), 1, "<failure type=\"compile-error\"", "&lt;b&gt;&amp;");
    CU_ASSERT_PTR_NULL(strchr(grade("", "")->out, '\033'));
}

// The program says that it is running by its name, which is where the test also looks afterwards.
static void an_interrupt_leaves_nothing(void)
{
    start_afresh();
    scratch_edit(LAB "host.c", "    CHECK(lab_build",
                 "int prctl(int, ...); unsigned sleep(unsigned);"
                 "prctl(15, \"fenceline-nap\"); sleep(8);\n    CHECK(lab_build");
    const struct outcome *const outcome =
        shell("mkdir -p tmp; TMPDIR=\"$T/tmp\" \"$F\" grade 01 --from work & grader=$!;"
              "children() { cat /proc/$grader/task/*/children; };"
              "napping() { for p in $(children); do grep -qs fenceline-nap /proc/$p/comm && "
              "return; done; false; };"
              "until napping; do kill -0 $grader || exit; sleep 0.05; done;"
              "all=$(children); kill -INT $grader; wait $grader; echo status $?;"
              "for p in $all; do [ -d /proc/$p ] && echo left $p; done; ls -A tmp");
    CU_ASSERT_STRING_EQUAL(outcome->out, "status 130\n");
}

TEST_SUITE("setup", TEST(the_machine), TEST(wrong_usage), TEST(missing_files),
           TEST(broken_definitions), TEST(files_saved_on_windows),
           TEST(a_kit_with_no_solutions_in_an_odd_folder), TEST(junit_keeps_text_as_text),
           TEST(an_interrupt_leaves_nothing))
