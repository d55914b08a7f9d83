// What a teacher sends out: hand-outs, new labs and the platforms' bundles. Building a hand-out takes
// a minute, so here this kit's build is lent to it; handout_long_test.c builds one for real.
#include "tests/classroom.h"

#include "core/kit.h"
#include "core/list.h"
#include "labs/catalog.h"
#include "labs/skeleton.h"

// Gives the kit in the folder $k what `make` would.
#define LEND_BUILD                                                                                 \
    "mkdir -p \"$k/build\" && cp -a \"$KIT/build/fenceline\" \"$KIT/build/lib\" \"$k/build\" && "

// And this stands in for make itself.
#define NO_MAKE "mkdir -p bin && ln -sf /bin/true bin/make && PATH=\"$T/bin:$PATH\" && "

enum { TELLING_LINES = 5, TELLING_LENGTH = 8 };

// Each run of TELLING_LINES lines that say something, less their spaces and comments.
static GPtrArray *runs_of(const char *text)
{
    g_autoptr(GRegex) idle = g_regex_new("//.*|[ \t]", G_REGEX_RAW, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(idle, text, -1, 0, "", 0, NULL);
    g_auto(GStrv) all = g_strsplit(bare, "\n", -1);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (char **line = all; *line; line++)
        if (strlen(*line) >= TELLING_LENGTH)
            g_ptr_array_add(lines, *line);
    GPtrArray *const runs = LIST(g_free);
    for (guint i = 0; i + TELLING_LINES <= lines->len; i++) {
        GString *const run = g_string_new("");
        for (guint j = i; j < i + TELLING_LINES; j++)
            g_string_append_printf(run, "%s\n", (const char *)lines->pdata[j]);
        g_ptr_array_add(runs, g_string_free(run, FALSE));
    }
    return runs;
}

// The runs that lie wholly in what a lab's skeleton leaves out.
static void gather_answers(const struct definition *lab, GHashTable *answers)
{
    g_autoptr(GRegex) answer =
        g_regex_new("//>.*\n((?:(?!\\s*//[<>]).*\n)*)\\s*//<", G_REGEX_RAW, 0, NULL);
    g_autofree char *solution = catalog_solution_folder(lab->folder);
    for (char **file = lab->files; *file; file++) {
        g_autofree char *path = g_build_filename(solution, *file, NULL);
        g_autofree char *text = file_read_text(path, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(answer, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *region = g_match_info_fetch(match, 1);
            g_autoptr(GPtrArray) runs = runs_of(region);
            EACH (const char, run, runs)
                g_hash_table_insert(answers, g_strdup(run), g_strdup(lab->name));
        }
    }
}

static unsigned count_leaks(const char *path, GHashTable *answers)
{
    unsigned leaks = 0;
    g_autoptr(GPtrArray) names = folder_entries(path);
    EACH (const char, name, names) {
        g_autofree char *below = g_build_filename(path, name, NULL);
        leaks += count_leaks(below, answers);
    }
    g_autofree char *text = file_read_text(path, NULL);
    g_autoptr(GPtrArray) runs = runs_of(text ? text : "");
    EACH (const char, run, runs)
        if (g_hash_table_contains(answers, run)) {
            printf("\n%s holds part of the answer to %s:\n%s", path,
                   (const char *)g_hash_table_lookup(answers, run), run);
            return leaks + 1;
        }
    return leaks;
}

static void a_handout_answers_no_lab(void)
{
    g_autoptr(GHashTable) answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) folders = catalog_all();
    EACH (const char, folder, folders) {
        g_autoptr(Definition) lab = definition_load(folder, NULL);
        gather_answers(lab, answers);
    }
    CU_ASSERT_EQUAL(shell("\"$F\" handout all")->status, 0);
    CU_ASSERT_STRING_EQUAL(shell("cd all; find . -name '*.patch' -o -name .git -o -name solutions "
                                 "-o -name walkthrough.md -o -name summit;"
                                 "grep -rl '^ *//<$' --include '*.c' --include '*.cl' .")
                               ->out,
                           "");
    g_autofree char *handout = scratch_path("all");
    g_autofree char *solutions = kit_path("solutions");
    CU_ASSERT_EQUAL(count_leaks(handout, answers), 0);
    CU_ASSERT(count_leaks(solutions, answers) > 0);
}

static void there_and_back(void)
{
    classroom_open("[assignment Two]\nlabs = 31\n[student ada]\nOne score = 3\n");
    CU_ASSERT_EQUAL(shell(TEACHER "new 31-differences && " TEACHER
                                  "handout first.tar.gz 01 && tar xf first.tar.gz")
                        ->status,
                    0);
    g_autofree char *course = scratch_text("fenceline/course.ini");
    CU_ASSERT(strstr(course, "[lab 1]") && !strstr(course, "seed") && !strstr(course, "ada") &&
              !strstr(course, "Two"));
    ASSERT_HOLDS(
        shell("k=fenceline; " LEND_BUILD "cd $k && build/fenceline init . && build/fenceline pack")
            ->err,
        "still its skeleton");
    ASSERT_HOLDS(
        shell("cp half/*/* fenceline/labs/01*/ && cd fenceline && build/fenceline grade")->out,
        "30/100");
    shell(
        TEACHER
        "handout second.tar.gz && tar xf second.tar.gz && cd fenceline && build/fenceline init .");
    CU_ASSERT_EQUAL(shell("cmp half/*/kernel.cl fenceline/labs/01*/kernel.cl && grep TODO "
                          "fenceline/labs/31*/kernel.cl")
                        ->status,
                    0);
    shell("mkdir in && cd fenceline && build/fenceline pack --output ../in/bo.zip");
    ASSERT_HOLDS(shell(TEACHER "class in >&2; cat graded/gradebook.csv")->out,
                 "ID,Name,One,Two\nbo,bo,3,0\n");
}

static void what_is_new_works(void)
{
    classroom_open("");
    ASSERT_HOLDS(shell(TEACHER "new 31-differences && " TEACHER "audit 31")->out,
                 "11 passed, 0 failed");
    ASSERT_HOLDS(shell(TEACHER "new 31-again")->err, "has that number already");
    ASSERT_HOLDS(shell("\"$F\" new term.ini && \"$F\" export gitlab ci --course term.ini && cat "
                       "ci/.gitlab-ci.yml")
                     ->out,
                 "grade 01 02 03 04 05 06 07 08 09 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 "
                 "26 27 28 29 30 --format junit");
}

static void a_summit_is_shown_and_graded(void)
{
    classroom_open("");
    ASSERT_HOLDS(shell("\"$F\" solution 15 --summit")->out, "void turn(float16");
    ASSERT_HOLDS(shell("\"$F\" solution 01 --summit")->err, "no tuned solution");
    CU_ASSERT_STRING_EQUAL(
        shell(
            "mkdir -p own/01-first-kernel && cp -r half/01-first-kernel own/01-first-kernel/summit")
            ->err,
        "");
    ASSERT_HOLDS(shell("\"$F\" grade 01 --from own/01-first-kernel/summit/")->out, "on case prime");
}

static const json_t *first_test(const json_t *document)
{
    return json_array_get(json_object_get(document, "tests"), 0);
}

static void gradescope(void)
{
    classroom_open("");
    const json_t *const results =
        shell(
            TEACHER
            "export gradescope out >&2 && mkdir -p a/source a/results && cp -r half a/submission &&"
            "unzip -q out/autograder.zip -d a/source && k=a/source/fenceline && " LEND_BUILD NO_MAKE
            "a/source/setup.sh && cp a/source/run_autograder a && a/run_autograder && cat "
            "a/results/results.json")
            ->json;
    CU_ASSERT(field_number(first_test(results), "score") == 3 &&
              field_number(first_test(results), "max_score") == 10);
    CU_ASSERT(field_is(first_test(results), "status", "failed") &&
              field_is(first_test(results), "output_format", "text"));
    ASSERT_HOLDS(field_text(first_test(results), "output"), "error[wrong-output]");
    CU_ASSERT_PTR_NULL(strstr(field_text(first_test(results), "output"), "seed"));
    const struct outcome *const broken = shell(
        "mkdir none; OCL_ICD_VENDORS=\"$T/none\" a/run_autograder || cat a/results/results.json");
    CU_ASSERT(!first_test(broken->json) && !json_object_get(broken->json, "score"));
    ASSERT_HOLDS(field_text(broken->json, "output"), "no OpenCL driver");
    // No source is missing. This comes last, since make removes a build that is not its own.
    CU_ASSERT_EQUAL(shell("make -n -B -C a/source/fenceline")->status, 0);
}

static void classroom50(void)
{
    classroom_open("");
    const json_t *const result =
        shell(TEACHER "export classroom50 out >&2 && k=out/fenceline && " LEND_BUILD NO_MAKE
                      "cd half && CLASSROOM=c ASSIGNMENT=a "
                      "ASSIGNMENT_TYPE=individual USERNAME=ada SUBMISSION_TAG=submit/1 "
                      "COMMIT_URL=u RELEASE_URL=r python3 ../out/autograder.py && cat result.json")
            ->json;
    CU_ASSERT_EQUAL(json_object_size(result), 13);
    CU_ASSERT(json_integer_value(json_object_get(result, "score")) == 3 &&
              field_number(result, "max-score") == 10);
    CU_ASSERT(field_is(result, "owner", "ada") && field_is(result, "review", "u"));
    CU_ASSERT(json_is_false(json_object_get(first_test(result), "passed")));
    CU_ASSERT_EQUAL(shell("grep -r '" SECRET "' out")->status, 1);
}

static void prairielearn_and_autolab(void)
{
    classroom_open("");
    const json_t *const results =
        shell(TEACHER "export prairielearn out >&2 && k=out/fenceline && " LEND_BUILD
                      "mkdir job && cp -r half job/student && out/run.sh \"$T/job\" && cat "
                      "job/results/results.json")
            ->json;
    CU_ASSERT(json_is_true(json_object_get(results, "gradable")) &&
              field_number(results, "score") == 0.3);
    ASSERT_HOLDS(shell(TEACHER "export autolab lab && k=lab/fenceline && " LEND_BUILD
                               "mkdir w && \"$F\" init w && cp half/*/* w/labs/01*/ &&"
                               "(cd w && \"$F\" pack --output ../lab/handin.zip) && make -s -C lab "
                               "-f autograde-Makefile MAKE=true | tail -n 1")
                     ->out,
                 "\n{\"scores\": {\"01-first-kernel\": 3}}\n");
}

static double sum_of_tests(const json_t *document, const char *field)
{
    const json_t *const tests = json_object_get(document, "tests");
    double sum = 0;
    for (size_t i = 0; i < json_array_size(tests); i++)
        sum += field_number(json_array_get(tests, i), field);
    return sum;
}

static void thirds_add_up_to_the_whole(void)
{
    classroom_open("[assignment Thirds]\nlabs = 06 07 08\n");
    CU_ASSERT_DOUBLE_EQUAL(
        sum_of_tests(shell(TEACHER "autograde gradescope half --assignment Thirds")->json,
                     "max_score"),
        100, 1e-6);
    CU_ASSERT_EQUAL(
        sum_of_tests(shell(TEACHER "autograde classroom50 half --assignment Thirds")->json,
                     "max-score"),
        100);
}

static void a_handout_keeps_the_course_so_far(void)
{
    classroom_open(
        "[assignment Two]\nlabs = 02 03\n[lab 2]\nseconds = 9\n[assignment Three]\nlabs = 04\n");
    const char *const course = shell(TEACHER "handout part 02 && cat part/course.ini")->out;
    CU_ASSERT(strstr(course, "[lab 1]") && strstr(course, "Two") && strstr(course, "[lab 2]") &&
              !strstr(course, "Three"));
    ASSERT_HOLDS(shell("k=part; " LEND_BUILD "cd $k && build/fenceline init .")->out, "1 added");
    ASSERT_HOLDS(shell(TEACHER "handout 01 02")->err, "'01' is a lab");
}

static void an_export_replaces_no_file(void)
{
    classroom_open("");
    scratch_write(".gitlab-ci.yml", "mine");
    ASSERT_HOLDS(shell(TEACHER "export gitlab .")->err, ".gitlab-ci.yml exists already");
    CU_ASSERT_STRING_EQUAL(shell("cat .gitlab-ci.yml")->out, "mine");
    CU_ASSERT_EQUAL(shell(TEACHER "export github .")->status, 0);
}

static void github_keeps_text_as_text(void)
{
    classroom_open("");
    scratch_edit("half/01-first-kernel/host.c", "static cl_kernel",
                 "#error 100% [x](y) | <b>\nstatic cl_kernel");
    const struct outcome *const outcome =
        shell("GITHUB_STEP_SUMMARY=summary.md " TEACHER "grade 1 --from half --format github");
    ASSERT_HOLDS(outcome->out, "::error "
                               "title=compile-error,file=half/01-first-kernel/"
                               "host.c,line=6::error[compile-error]: #error 100%25");
    CU_ASSERT_EQUAL(strcspn(outcome->out, "\n") + 1, strlen(outcome->out));
    ASSERT_HOLDS(shell("cat summary.md")->out, "&#91;x&#93;&#40;y&#41; &#124; &#60;b&#62; |");
}

TEST_SUITE("teaching", TEST(a_handout_answers_no_lab), TEST(there_and_back),
           TEST(what_is_new_works), TEST(a_summit_is_shown_and_graded), TEST(gradescope),
           TEST(classroom50), TEST(prairielearn_and_autolab), TEST(thirds_add_up_to_the_whole),
           TEST(a_handout_keeps_the_course_so_far), TEST(an_export_replaces_no_file),
           TEST(github_keeps_text_as_text))
