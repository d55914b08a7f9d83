// A class of 300, of every kind, graded in one run, killed and resumed, and in shards. It takes
// many minutes. If FENCELINE_TEST_SLURM is set, the shards go through the Slurm that sbatch reaches.
#include "tests/classroom.h"

#include <stdlib.h>

enum { STUDENTS = 300, SMALL_CLASS = 30, LEEWAY_KIB = 2048 };

#define IN_RUN(statement) "s|^    const size_t local|{ " statement " }\\n&|"

// The bad ones end by themselves. Each student's files differ by a comment, so none is a repeat.
static const struct {
    const char *work, *edit, *kernel_name, *points;
} kinds[] = {
    {"right", "", "kernel.cl", "10"},
    {"half", "", "kernel.cl", "3"},
    {"right", "s|saxpy, 4|saxpy, 5|", "kernel.cl", "0"},
    {"right", "s|return CL_SUCCESS;|return|", "kernel.cl", "0"},
    {"right", IN_RUN("unsigned sleep(unsigned); sleep(15);"), "kernel.cl", "0"},
    {"right",
     IN_RUN("int fork(void); unsigned sleep(unsigned); for (int i = 0; i < 7; i++) fork(); "
            "sleep(15); __builtin_exit(0);"),
     "kernel.cl", "0"},
    {"right", IN_RUN("for (int i = 0; i < 200000; i++) __builtin_printf(\"%64d\", i);"),
     "kernel.cl", "0"},
    {NULL, "", "", ""},
    {"half", "", "Saxpy.CL", "3"},
    {"half", "s|groups \\* local|0|", "kernel.cl", "0"},
};

static char *expected;

static void enrol(const char *folder, int count)
{
    GString *const gradebook = g_string_new("ID,Name,One\n");
    for (int i = 0; i < count; i++) {
        const size_t kind = (size_t)i % G_N_ELEMENTS(kinds);
        g_string_append_printf(gradebook, "s%03d,s%03d,%s\n", i, i, kinds[kind].points);
        shell("mkdir -p %s/s%03d", folder, i);
        if (kinds[kind].work)
            shell("cd %s/s%03d && sed '%s' \"$T\"/%s/*/host.c > host.c && { cat "
                  "\"$T\"/%s/*/kernel.cl; echo '// %d'; } > %s",
                  folder, i, kinds[kind].edit, kinds[kind].work, kinds[kind].work, i,
                  kinds[kind].kernel_name);
    }
    g_free(expected);
    expected = g_string_free(gradebook, FALSE);
}

static void expect_gradebook(const char *folder)
{
    ASSERT_HOLDS(shell("cat %s/gradebook.csv", folder)->out, expected);
}

// Grades a class, and gives the peak of the grader's own memory in KiB.
static long grade_watched(const char *folder)
{
    return atol(
        shell(
            TEACHER
            "class %s --out %s.out >&2 & grader=$!; while peak=$(grep VmHWM /proc/$grader/status);"
            "do last=$peak; sleep 0.02; done; wait $grader; echo $last | tr -dc 0-9",
            folder, folder)
            ->out);
}

static void in_one_run(void)
{
    classroom_open("");
    enrol("small", SMALL_CLASS);
    const long small = grade_watched("small");
    expect_gradebook("small.out");
    enrol("large", STUDENTS);
    const long large = grade_watched("large");
    expect_gradebook("large.out");
    printf("\nThe grader's peak memory: %ld KiB for %d students, %ld KiB for %d\n", small,
           SMALL_CLASS, large, STUDENTS);
    CU_ASSERT(small > 0 && large < small + LEEWAY_KIB);
}

static void killed_and_resumed(void)
{
    const int kept = atoi(shell("mkdir tmp; TMPDIR=\"$T/tmp\" " TEACHER
                                "class large --out resumed >&2 & grader=$!;"
                                "count() { ls resumed/results | grep -c 'json$'; };"
                                "while kill -0 $grader && [ $(count) -lt 100 ]; do sleep 0.5; "
                                "done; kill -9 $grader; wait; count")
                              ->out);
    g_autofree char *left = g_strdup_printf("; %d grades to make", STUDENTS * 9 / 10 - kept);
    CU_ASSERT(kept >= 100 && kept < STUDENTS * 9 / 10);
    ASSERT_HOLDS(shell(TEACHER "class large --out resumed")->err, left);
    expect_gradebook("resumed");
}

static void in_shards(void)
{
    const struct outcome *const outcome =
        g_getenv("FENCELINE_TEST_SLURM")
            ? shell(TEACHER "class large --out shards --slurm 3")
            : shell("for i in 0 1 2; do " TEACHER
                    "class large --out shards --shard $i/3; done 2>&1;" TEACHER
                    "class large --out shards");
    ASSERT_HOLDS(outcome->err, "; 0 grades to make");
    expect_gradebook("shards");
}

TEST_SUITE("large class", TEST(in_one_run), TEST(killed_and_resumed), TEST(in_shards))
