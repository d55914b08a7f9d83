// A hand-out and a platform's bundle, built from their own sources as their users would.
#include "tests/classroom.h"

static void a_student_builds_two_handouts(void)
{
    classroom_open("");
    shell("\"$F\" handout first.tar.gz 01 && \"$F\" handout second.tar.gz 01 06 && tar xf "
          "first.tar.gz");
    ASSERT_HOLDS(shell("make -C fenceline start")->out, "error[wrong-output]");
    ASSERT_HOLDS(
        shell("cp right/*/* fenceline/labs/01*/ && tar xf second.tar.gz && make -C fenceline start")
            ->out,
        "01-first-kernel: pass");
    CU_ASSERT_EQUAL(
        shell("make -C fenceline book && ls fenceline/build/book/06-map-unmap.html")->status, 0);
}

static void gradescope_builds_its_image(void)
{
    const json_t *const results =
        shell("\"$F\" export gradescope out >&2 && mkdir -p a/source a/results && cp -r right "
              "a/submission &&"
              "unzip -q out/autograder.zip -d a/source && a/source/setup.sh >&2 &&"
              "cp a/source/run_autograder a && a/run_autograder && cat a/results/results.json")
            ->json;
    CU_ASSERT_EQUAL(field_number(json_array_get(json_object_get(results, "tests"), 0), "score"),
                    10);
    CU_ASSERT_EQUAL(json_array_size(json_object_get(results, "leaderboard")), 1);
}

TEST_SUITE("hand-outs", TEST(a_student_builds_two_handouts), TEST(gradescope_builds_its_image))
