// The platforms and their result formats; see platforms.h. All feedback is marked as plain text.
#include "course/platforms.h"

#include <math.h>

#include "core/fields.h"
#include "core/list.h"

static bool print_document(FILE *out, json_t *document, bool succeeded)
{
    json_dumpf(document, out, JSON_REAL_PRECISION(10));
    fputc('\n', out);
    json_decref(document);
    return succeeded;
}

static void add_to_leaderboard(json_t *leaderboard, const struct graded_lab *lab)
{
    const struct timing *const timing = &lab->timing;
    const double work = timing->flops > 0 ? timing->flops : timing->bytes;
    if (timing->pairs == 0 || work == 0)
        return;
    g_autofree char *name =
        g_strdup_printf("%s, %s", lab->name, timing->flops > 0 ? "GFLOP/s" : "GB/s");
    json_array_append_new(leaderboard, json_pack("{ss sf}", "name", name, "value",
                                                 round(work / timing->seconds / 1e7) / 100));
}

// With no score, Gradescope shows that the autograder failed, and records no mark.
static bool report_gradescope(FILE *out, const struct graded_upload *upload)
{
    json_t *const document =
        json_pack("{so ss}", "output", json_text(upload->remarks), "output_format", "text");
    g_autoptr(json_t) tests = json_array();
    g_autoptr(json_t) leaderboard = json_array();
    EACH (const struct graded_lab, lab, upload->labs) {
        // clang-format off
        json_array_append_new(tests, json_pack("{ss so so ss so ss ss}",
                                               "name", lab->name,
                                               "score", json_amount(lab->points),
                                               "max_score", json_amount(lab->most_points),
                                               "status", lab->passed ? "passed" : "failed",
                                               "output", json_text(lab->feedback),
                                               "output_format", "text",
                                               "visibility", "visible"));
        // clang-format on
        add_to_leaderboard(leaderboard, lab);
    }
    if (upload->graded)
        json_object_update_new(document,
                               json_pack("{sO sO}", "tests", tests, "leaderboard", leaderboard));
    return print_document(out, document, upload->graded);
}

// Its scores are whole numbers. The runner gives the submission's identity in the environment.
static bool report_classroom50(FILE *out, const struct graded_upload *upload)
{
    static const char *const identity[][3] = {
        {"classroom", "CLASSROOM"},
        {"assignment", "ASSIGNMENT"},
        {"assignment_type", "ASSIGNMENT_TYPE"},
        {"owner", "OWNER", "USERNAME"},
        {"submission", "SUBMISSION_TAG"},
        {"commit", "COMMIT_URL"},
        {"release", "RELEASE_URL"},
        {"review", "REVIEW_URL", "COMMIT_URL"},
    };
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    json_t *const tests = json_array();
    int score = 0;
    int most = 0;
    double exact_most = 0;
    EACH (const struct graded_lab, lab, upload->labs) {
        exact_most += lab->most_points;
        const int lab_most = (int)lround(exact_most) - most;
        const int lab_score = lab->passed ? lab_most : MIN((int)lab->points, lab_most);
        json_array_append_new(tests, json_pack("{ss sb si si so}", "test-name", lab->name, "passed",
                                               lab->passed, "score", lab_score, "max-score",
                                               lab_most, "output", json_text(lab->feedback)));
        score += lab_score;
        most += lab_most;
    }
    json_t *const document =
        json_pack("{ss ss si si so}", "schema", "classroom50/result/v1", "datetime", time, "score",
                  score, "max-score", most, "tests", tests);
    for (size_t i = 0; i < G_N_ELEMENTS(identity); i++) {
        const char *const value = g_getenv(identity[i][1]);
        json_object_set_new(
            document, identity[i][0],
            json_text(identity[i][2] && !(value && *value) ? g_getenv(identity[i][2]) : value));
    }
    return print_document(out, document, upload->graded);
}

// What is not gradable costs the student no attempt.
static bool report_prairielearn(FILE *out, const struct graded_upload *upload)
{
    json_t *const tests = json_array();
    double points = 0;
    double most = 0;
    EACH (const struct graded_lab, lab, upload->labs) {
        // clang-format off
        json_array_append_new(tests, json_pack("{ss so so so so}",
                                               "name", lab->name,
                                               "description", json_text(lab->title),
                                               "points", json_amount(lab->points),
                                               "max_points", json_amount(lab->most_points),
                                               "output", json_text(lab->feedback)));
        // clang-format on
        points += lab->points;
        most += lab->most_points;
    }
    json_t *const document = json_pack("{sb so so}", "gradable", upload->graded, "output",
                                       json_text(upload->remarks), "tests", tests);
    if (upload->graded)
        json_object_set_new(document, "score", json_real(most > 0 ? points / most : 0));
    return print_document(out, document, true);
}

// Autolab reads the last line, so one of ours always comes after the feedback.
static bool report_autolab(FILE *out, const struct graded_upload *upload)
{
    json_t *const scores = json_object();
    EACH (const struct graded_lab, lab, upload->labs) {
        fprintf(out, "%s\n", lab->feedback);
        json_object_set_new(scores, lab->name, json_amount(lab->points));
    }
    fprintf(out, "%s\n", upload->remarks);
    print_document(out, json_pack("{so}", upload->graded ? "scores" : "not graded", scores), true);
    return upload->graded;
}

static const struct course_platform platforms[] = {
    {"gradescope", report_gradescope, true, "autograder.zip", NULL,
     "upload autograder.zip under Configure Autograder"},
    {"classroom50", report_classroom50, false, NULL, NULL,
     "commit its contents as CLASSROOM/autograders/ASSIGNMENT/"},
    {"prairielearn", report_prairielearn, true, NULL, NULL,
     "build and push its Dockerfile, name the image in question/info.json, and copy question/ into "
     "your course"},
    {"autolab", report_autolab, true, "autograde.tar", "autograde-Makefile",
     "upload both files, for an image that has the build packages of grader/scripts/packages.txt"},
    {"github", NULL, false, NULL, NULL,
     "commit its .github/ to the repository that holds the hand-out"},
    {"gitlab", NULL, false, NULL, NULL,
     "commit its .gitlab-ci.yml to the repository that holds the hand-out"},
};

const struct course_platform *platform_find(const char *name, GError **error)
{
    g_autoptr(GString) fix = g_string_new("choose one of:");
    for (size_t i = 0; i < G_N_ELEMENTS(platforms); i++) {
        if (g_ascii_strcasecmp(name, platforms[i].name) == 0)
            return &platforms[i];
        g_string_append_printf(fix, " %s", platforms[i].name);
    }
    refuse(error, fix->str, "there is no platform '%s'", name);
    return NULL;
}
