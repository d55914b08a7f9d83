// fenceline grade, and fenceline next
#include "grade/grade.h"
#include "commands/command.h"
#include "core/kit.h"
#include "core/list.h"
#include "labs/catalog.h"
#include "labs/progress.h"
#include "render/render.h"
#include "render/terminal.h"
#include "render/text.h"
#include "study/syllabus.h"

static struct {
    char *from, *device, *seed, *format, *output, *course;
    gboolean untrusted, trace;
} given;

static const struct finding *shown; // of the lab being graded

static void show_at_once(const struct finding *finding)
{
    print_finding(stdout, finding);
    fflush(stdout);
    shown = finding;
}

// Any process can read a command line, so a secret seed comes by the environment.
static bool choose_seed(guint64 *seed, GError **error)
{
    const char *const secret = given.untrusted ? g_getenv(SEED_VARIABLE) : NULL;
    if (!secret)
        return seed_from_option(given.seed, seed, error);
    return seed_from_option(secret, seed, NULL) ||
           refuse(error, "set it to a whole number below 2^63", SEED_VARIABLE " is not a seed");
}

static enum status grade_folders(const GPtrArray *folders, GError **error)
{
    const struct format *const format = format_find(given.format, error);
    g_autofree char *pictures = workspace_path(WORKSPACE_MARKER "/pictures");
    struct grade_options options = {.from = given.from,
                                    .device = given.device,
                                    .pictures = given.untrusted ? NULL : pictures,
                                    .untrusted = given.untrusted,
                                    .course = given.course};
    if (!format || !output_from_option(given.output, error) || !choose_seed(&options.seed, error))
        return STATUS_USAGE;
    const bool text = format->render == render_text;
    options.trace = given.trace || format->wants_traces;
    options.on_first_error = text ? show_at_once : NULL;
    g_autoptr(GPtrArray) results = LIST(result_free);
    EACH (const char, folder, folders) {
        shown = NULL;
        struct result *const result = grade_lab(folder, &options, error);
        if (!result)
            return STATUS_USAGE;
        g_ptr_array_add(results, result);
        if (!given.from && !given.untrusted)
            progress_remember(result);
        if (text) {
            print_result(stdout, result, shown);
            fputs(folders->len > 1 ? "\n" : "", stdout);
            fflush(stdout);
        }
    }
    (text ? print_totals : format->render)(stdout, results);
    return results_status(results);
}

static enum status run_grade(char **operands, GError **error)
{
    if (given.from && !g_file_test(given.from, G_FILE_TEST_IS_DIR)) {
        refuse(error, "give --from a folder that holds a folder NN-name for each lab",
               "there is no folder %s", given.from);
        return STATUS_USAGE;
    }
    if (!given.from && !workspace_require(error))
        return STATUS_USAGE;
    g_autoptr(GPtrArray) folders = catalog_select(operands, error);
    return folders ? grade_folders(folders, error) : STATUS_USAGE;
}

const struct subcommand command_grade = {
    .name = "grade",
    .operands = "[LAB...]",
    .summary = "grade the labs named, or all",
    .example = "grade 06 --device gpu",
    .options =
        (const GOptionEntry[]){
            OPTION_TEXT("from", &given.from, "DIR", "take the learner's files from DIR/NN-name/"),
            OPTION_DEVICE(&given.device),
            OPTION_SEED(&given.seed),
            OPTION_FLAG("untrusted", &given.untrusted,
                        "grade somebody else's work: confine it, or refuse"),
            OPTION_TEXT("format", &given.format, "F", "the format of the report (text)"),
            OPTION_TRACE(&given.trace),
            OPTION_OUTPUT(&given.output),
            OPTION_TEXT("course", &given.course, "FILE",
                        "use this course's weights and limits (the workspace's course.ini)"),
            {0},
        },
    .most = ANY_NUMBER,
    .run = run_grade,
};

static enum status run_next(char **operands, GError **error)
{
    (void)operands;
    g_autoptr(GPtrArray) syllabus = workspace_require(error) ? syllabus_load(error) : NULL;
    if (!syllabus)
        return STATUS_INCOMPLETE;
    for (struct lesson *lesson; (lesson = syllabus_next(syllabus, NULL));) {
        print_lesson_title(lesson);
        const enum status status =
            grade_folders(&(GPtrArray){(void **)&lesson->lab->folder, 1}, error);
        putchar('\n');
        if (status == STATUS_FAIL) {
            print_directions(lesson);
            say(stdout, INK_STRONG, " then:");
            say(stdout, INK_PLAIN, " %s watch, which grades each time you save\n", kit_command());
        }
        if (status != STATUS_PASS)
            return status;
        g_ptr_array_remove(syllabus, lesson);
    }
    say(stdout, INK_GOOD, "Every lab passes.\n");
    return STATUS_PASS;
}

const struct subcommand command_next = {
    .name = "next",
    .operands = "",
    .summary = "grade the first unfinished lab, and say what to do",
    .example = "next",
    .options = (const GOptionEntry[]){OPTION_DEVICE(&given.device), {0}},
    .run = run_next,
};
