// fenceline: finds the subcommand, parses its options, and turns its error into an exit status.
#include <errno.h>
#include <locale.h>
#include <string.h>

#include "commands/command.h"
#include "core/kit.h"
#include "core/list.h"
#include "core/text.h"
#include "render/terminal.h"
#include "study/markdown.h"

static const struct entry {
    const char *group;
    const struct subcommand *command;
} entries[] = {
#define GROUP(title) {title, NULL},
#define COMMAND(name) {NULL, &command_##name},
#include "commands/commands.def"
};

enum { SUMMARY_COLUMN = 14 };

static void print_help(FILE *out)
{
    say(out, INK_PLAIN, "Fenceline grades OpenCL labs, and checks any OpenCL program.\n\n");
    say(out, INK_PLAIN, "Usage: %s COMMAND [ARGUMENT...]\n", kit_command());
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        const struct subcommand *const command = entries[i].command;
        if (command) {
            say(out, INK_PLAIN, "  %-*s", SUMMARY_COLUMN - 2, command->name);
            print_hanging(out, command->summary, SUMMARY_COLUMN);
        } else {
            say(out, INK_STRONG, "\n%s\n", entries[i].group);
        }
    }
    say(out, INK_PLAIN, "\nStart with `%s watch`. Each command has --help.\n", kit_command());
    say(out, INK_PLAIN,
        "Exit status: 0 pass, 1 the work has faults, 2 wrong usage, 3 incomplete.\n");
}

static const struct subcommand *find_command(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        const struct subcommand *const command = entries[i].command;
        if (command && strcmp(command->name, name) == 0)
            return command;
        if (command)
            g_ptr_array_add(names, (char *)command->name);
    }
    const char *const closest = text_closest(name, names);
    g_autofree char *fix = closest
                               ? g_strdup_printf("did you mean '%s'?", closest)
                               : g_strdup_printf("`%s --help` lists the commands", kit_command());
    refuse(error, fix, "there is no command '%s'", name);
    return NULL;
}

// Leaves the command's name and its operands in `arguments`.
static bool parse(const struct subcommand *command, char ***arguments, GError **error)
{
    g_autofree char *name = g_strdup_printf("%s %s", kit_command(), command->name);
    g_autofree char *example =
        g_strdup_printf("Example:\n  %s %s\n", kit_command(), command->example);
    g_autofree char *fix = g_strdup_printf("for example, `%s %s`; see `%s --help`", kit_command(),
                                           command->example, name);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);
    g_option_context_set_strict_posix(context, command->options_end_at_operand);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, arguments, &cause))
        return refuse(error, fix, "%s", cause->message);
    const unsigned count = g_strv_length(*arguments) - 1;
    return (count >= command->least && count <= command->most) ||
           refuse(error, fix, "`%s` takes %s", command->name,
                  command->most == 0 ? "no operands" : command->operands);
}

static enum status dispatch(char **argv, GError **error)
{
    const bool help = strcmp(argv[0], "help") == 0;
    if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 || (help && !argv[1])) {
        print_help(stdout);
        return STATUS_PASS;
    }
    if (strcmp(argv[0], "--version") == 0) {
        puts("fenceline " VERSION);
        return STATUS_PASS;
    }
    const struct subcommand *const command = find_command(argv[help], error);
    g_auto(GStrv) arguments =
        g_strdupv(help ? (char *[]){argv[1], (char[]){"--help"}, NULL} : argv);
    if (!command || !parse(command, &arguments, error))
        return STATUS_USAGE;
    const bool dashes = arguments[1] && strcmp(arguments[1], "--") == 0;
    return command->run(arguments + 1 + dashes, error);
}

int main(int argc, char **argv)
{
    // GLib's own messages are then in UTF-8, like ours, and numbers keep their point.
    setlocale(LC_CTYPE, "C.UTF-8");
    if (argc < 2) {
        print_help(stderr);
        return STATUS_USAGE;
    }
    g_autoptr(GError) error = NULL;
    const enum status status = dispatch(argv + 1, &error);
    // What was printed comes before the error. An earlier write may be the one that failed.
    const bool flushed = fflush(stdout) == 0;
    if (!error && (!flushed || ferror(stdout)))
        unable(&error, "free some space", "cannot write the output: %s",
               flushed ? "part of it was lost" : g_strerror(errno));
    if (!error)
        return (int)status;
    say(stderr, INK_BAD, "error");
    say(stderr, INK_PLAIN, ": %s\n", error->message);
    return (int)error_status(error);
}
