// fenceline export, and fenceline autograde, which the bundles that it writes call
#include "commands/command.h"
#include "course/platforms.h"
#include "render/terminal.h"

static struct {
    const char *course, *assignment, *device, *output;
} given = {.course = COURSE_FILE};

static struct course *course_for(const struct course_platform *platform, GError **error)
{
    g_autoptr(Course) course =
        platform ? course_from_options(given.course, given.assignment, error) : NULL;
    if (!course || !platform->report || course->assignments->len == 1)
        return g_steal_pointer(&course);
    refuse(error, "say which, with --assignment NAME",
           "%s grades one assignment, and the course has several", platform->name);
    return NULL;
}

static enum status run_export(char **operands, GError **error)
{
    const struct course_platform *const platform = platform_find(operands[0], error);
    g_autoptr(Course) course = course_for(platform, error);
    if (!course || !platform_export(platform, course, operands[1], error))
        return STATUS_USAGE;
    say(stdout, INK_PLAIN, "Wrote %s. Next, %s.\n", operands[1], platform->next);
    return STATUS_PASS;
}

const struct subcommand command_export = {
    .name = "export",
    .operands = "PLATFORM DIR",
    .summary =
        "write a bundle for gradescope, classroom50, prairielearn, autolab, github or gitlab",
    .example = "export gradescope week3 --assignment 'Week 3'",
    .options = (const GOptionEntry[]){OPTION_COURSE(&given.course),
                                      OPTION_ASSIGNMENT(&given.assignment),
                                      {0}},
    .least = 2,
    .most = 2,
    .run = run_export,
};

static enum status run_autograde(char **operands, GError **error)
{
    const struct course_platform *const platform = platform_find(operands[0], error);
    if (platform && !platform->report)
        refuse(error, "use `grade --format`", "%s has no autograder", platform->name);
    else if (platform && !g_file_test(operands[1], G_FILE_TEST_IS_DIR))
        refuse(error, "name the folder that holds the submission", "there is no folder %s",
               operands[1]);
    struct course *const course = *error ? NULL : course_for(platform, error);
    if (!course || !output_from_option(given.output, error))
        return STATUS_USAGE;
    return platform_autograde(platform, course, operands[1], given.device, stdout, error)
               ? STATUS_PASS
               : STATUS_INCOMPLETE;
}

const struct subcommand command_autograde = {
    .name = "autograde",
    .operands = "PLATFORM DIR",
    .summary = "grade one submission, confined, and print the result as a platform reads it",
    .example = "autograde gradescope submission",
    .options = (const GOptionEntry[]){OPTION_COURSE(&given.course),
                                      OPTION_ASSIGNMENT(&given.assignment),
                                      OPTION_DEVICE(&given.device),
                                      OPTION_OUTPUT(&given.output),
                                      {0}},
    .least = 2,
    .most = 2,
    .run = run_autograde,
};
