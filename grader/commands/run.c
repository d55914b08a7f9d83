// fenceline run
#include "commands/command.h"
#include "core/kit.h"
#include "grade/show.h"
#include "labs/catalog.h"
#include "render/terminal.h"
#include "render/text.h"

static struct {
    char *from, *device, *seed, *case_name;
    gboolean debugger;
} given;

static enum status run_run(char **operands, GError **error)
{
    g_autofree char *folder = catalog_find(operands[0], error);
    g_autofree char *pictures = workspace_path(WORKSPACE_MARKER "/pictures");
    struct grade_options options = {
        .from = given.from, .device = given.device, .pictures = pictures};
    if (!folder || (!given.from && !workspace_require(error)) ||
        !seed_from_option(given.seed, &options.seed, error))
        return STATUS_USAGE;
    g_autoptr(Result) result = show_case(folder, given.case_name, given.debugger, &options, error);
    if (!result)
        return STATUS_USAGE;
    putchar('\n');
    if (result->status == STATUS_PASS)
        say(stdout, INK_PLAIN, "The output is right. `%s grade %.2s` checks the rules too.\n",
            kit_command(), result->name);
    else
        print_result(stdout, result, NULL);
    return result->status;
}

const struct subcommand command_run = {
    .name = "run",
    .operands = "LAB",
    .summary = "run your program on one case, and show its arrays and what it prints",
    .example = "run 01 --case prime --gdb",
    .options =
        (const GOptionEntry[]){
            OPTION_TEXT("case", &given.case_name, "C", "a case of lab.ini (the chapter's example)"),
            OPTION_FLAG("gdb", &given.debugger, "run it under gdb, stopped at `run`"),
            OPTION_TEXT("from", &given.from, "DIR", "take the learner's files from DIR/NN-name/"),
            OPTION_DEVICE(&given.device),
            OPTION_SEED(&given.seed),
            {0},
        },
    .least = 1,
    .most = 1,
    .run = run_run,
};
