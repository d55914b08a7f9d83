// fenceline list
#include "commands/command.h"
#include "core/kit.h"
#include "render/terminal.h"
#include "study/syllabus.h"

static enum status run_list(char **operands, GError **error)
{
    (void)operands;
    g_autoptr(GPtrArray) syllabus = syllabus_load(error);
    if (!syllabus)
        return STATUS_INCOMPLETE;
    const struct lesson *const current = syllabus_next(syllabus, NULL);
    print_syllabus(syllabus, current);
    putchar('\n');
    if (workspace_require(NULL))
        print_progress(syllabus, current);
    else
        say(stdout, INK_PLAIN, "To start, make a workspace: `%s init DIR`.", kit_command());
    putchar('\n');
    return STATUS_PASS;
}

const struct subcommand command_list = {
    .name = "list",
    .operands = "",
    .summary = "list the labs, and which of them your files pass as they are now",
    .example = "list",
    .run = run_list,
};
