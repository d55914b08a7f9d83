// fenceline hint, explain, solution, skip and reset
#include <string.h>

#include "commands/command.h"
#include "core/kit.h"
#include "labs/catalog.h"
#include "render/terminal.h"
#include "study/pages.h"
#include "study/syllabus.h"
#include "study/workspace.h"

// Does `act` to the lab that is named, or else to the one being worked on.
static enum status with_lesson(const char *wanted,
                               bool (*act)(const GPtrArray *, struct lesson *, GError **),
                               GError **error)
{
    g_autoptr(GPtrArray) syllabus = workspace_require(error) ? syllabus_load(error) : NULL;
    struct lesson *const lesson = syllabus ? syllabus_choose(syllabus, wanted, error) : NULL;
    return lesson && act(syllabus, lesson, error) ? STATUS_PASS : STATUS_USAGE;
}

static enum status with_lab(const char *wanted, bool (*act)(const struct definition *, GError **),
                            GError **error)
{
    g_autofree char *folder = workspace_require(error) ? catalog_find(wanted, error) : NULL;
    g_autoptr(Definition) lab = folder ? definition_load(folder, error) : NULL;
    return lab && act(lab, error) ? STATUS_PASS : STATUS_USAGE;
}

static bool hint(const GPtrArray *syllabus, struct lesson *lesson, GError **error)
{
    (void)syllabus;
    const struct definition *const lab = lesson->lab;
    unsigned shown = 0;
    bool more;
    print_lesson_title(lesson);
    if (!print_hints(lab, &shown, &more, error))
        return false;
    g_autofree char *solution = catalog_solution_folder(lab->folder);
    if (more)
        say(stdout, INK_PLAIN, "`%s hint %02u` gives one more.\n", kit_command(), lab->number);
    else if (g_file_test(solution, G_FILE_TEST_IS_DIR))
        say(stdout, INK_PLAIN, "That is the last. `%s solution %02u` shows an answer.\n",
            kit_command(), lab->number);
    else
        say(stdout, INK_PLAIN, "That is the last.\n");
    return true;
}

static enum status run_hint(char **operands, GError **error)
{
    return with_lesson(operands[0], hint, error);
}

const struct subcommand command_hint = {
    .name = "hint",
    .operands = "[LAB]",
    .summary = "give one hint more: a question, then the concept, then an outline",
    .example = "hint 09",
    .most = 1,
    .run = run_hint,
};

static enum status run_explain(char **operands, GError **error)
{
    if (!operands[0]) {
        print_codes();
        return STATUS_PASS;
    }
    // People paste the whole of "error[local-race]:".
    const char *const bracket = strchr(operands[0], '[');
    const char *const start = bracket ? bracket + 1 : operands[0];
    g_autofree char *code = g_strndup(start, strcspn(start, "]"));
    return print_explanation(code, error) ? STATUS_PASS : STATUS_USAGE;
}

const struct subcommand command_explain = {
    .name = "explain",
    .operands = "[CODE]",
    .summary = "show a finding's rule, with a wrong and a right example",
    .example = "explain local-race",
    .most = 1,
    .run = run_explain,
};

static gboolean summit_wanted;

static enum status run_solution(char **operands, GError **error)
{
    return with_lab(operands[0], summit_wanted ? print_summit : print_solution, error);
}

const struct subcommand command_solution = {
    .name = "solution",
    .operands = "LAB",
    .summary = "walk through a lab's solution, and compare it with your files",
    .example = "solution 09",
    .options =
        (const GOptionEntry[]){OPTION_FLAG("summit", &summit_wanted,
                                           "walk through the tuned solution, where there is one"),
                               {0}},
    .least = 1,
    .most = 1,
    .run = run_solution,
};

static bool skip(const GPtrArray *syllabus, struct lesson *lesson, GError **error)
{
    const unsigned number = lesson->lab->number;
    if (lesson_passed(lesson))
        return refuse(error, "name a lab that is unfinished", "lab %02u passes already", number);
    if (!lesson_skip(lesson, true, error))
        return false;
    say(stdout, INK_PLAIN, "Lab %02u is skipped. `%s watch %02u` goes back to it.\n\n", number,
        kit_command(), number);
    const struct lesson *const next = syllabus_next(syllabus, NULL);
    if (next->skipped) {
        say(stdout, INK_PLAIN, "Only skipped labs are left.\n");
        return true;
    }
    print_lesson_title(next);
    print_directions(next);
    return true;
}

static enum status run_skip(char **operands, GError **error)
{
    return with_lesson(operands[0], skip, error);
}

const struct subcommand command_skip = {
    .name = "skip",
    .operands = "[LAB]",
    .summary = "leave a lab until the others are done",
    .example = "skip",
    .most = 1,
    .run = run_skip,
};

static enum status run_reset(char **operands, GError **error)
{
    return with_lab(operands[0], workspace_reset, error);
}

const struct subcommand command_reset = {
    .name = "reset",
    .operands = "LAB",
    .summary = "put a lab's skeleton back, and keep a copy of your work",
    .example = "reset 09",
    .least = 1,
    .most = 1,
    .run = run_reset,
};
